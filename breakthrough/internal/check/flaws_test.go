package check

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"gridgames/breakthrough/internal/mock"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

// A flaw makes a correct server faulty.
type flaw func(*fakeHost)

type talk = *mock.Conversation

func habit(h mock.Habit) flaw { return func(f *fakeHost) { f.Habits |= h } }

func greeting(text string) flaw {
	return func(f *fakeHost) { f.Instead = map[string]string{"": text} }
}

// between puts a function between the client and whatever answered it so far.
func between(answer func(c talk, line string, usual func(string) string) string) flaw {
	return func(f *fakeHost) {
		inner := f.answer
		f.answer = func(c talk, line string) string {
			return answer(c, line, func(line string) string { return inner(c, line) })
		}
	}
}

// when gives an answer, and does nothing else, if a condition holds.
func when(holds func(c talk, line string) bool, answer string) flaw {
	return between(func(c talk, line string, usual func(string) string) string {
		if holds(c, line) {
			return answer
		}
		return usual(line)
	})
}

// answers gives an answer to each statement that matches a pattern.
func answers(pattern, answer string) flaw {
	matches := regexp.MustCompile(pattern).MatchString
	return when(func(c talk, line string) bool { return c.IsLoggedIn && matches(line) }, answer)
}

// says rewrites what the server says.
func says(pattern, replacement string) flaw {
	re := regexp.MustCompile(pattern)
	return between(func(_ talk, line string, usual func(string) string) string {
		return re.ReplaceAllString(usual(line), replacement)
	})
}

// hears rewrites what the client says.
func hears(pattern, replacement string) flaw {
	re := regexp.MustCompile(pattern)
	return between(func(_ talk, line string, usual func(string) string) string {
		return usual(re.ReplaceAllString(line, replacement))
	})
}

// takes accepts the moves that are illegal for a reason.
func takes(reason string) flaw {
	return when(func(c talk, line string) bool {
		game := *c.Game
		_, err := game.PlayText(line)
		return c.IsLoggedIn && err != nil && strings.Contains(err.Error(), reason)
	}, "OK\nG7 FWD\n")
}

func playsOnAfter(side rules.Side) flaw {
	return when(func(c talk, line string) bool {
		winner, isOver := c.Game.Winner()
		return isOver && winner == side && line != "EXIT"
	}, "OK\nG7 FWD\n")
}

// moves has the server play the move that is greatest by a measure.
func moves(measure func(rules.Move) int) flaw {
	return func(f *fakeHost) {
		f.Choose = func(c talk) rules.Move {
			return slices.MaxFunc(c.Game.Moves(), func(a, b rules.Move) int { return measure(a) - measure(b) })
		}
	}
}

// undoes has UNDO leave the game that a function returns.
func undoes(after func(*rules.Game) *rules.Game) flaw {
	return between(func(c talk, line string, usual func(string) string) string {
		if !strings.EqualFold(line, "UNDO") || len(c.Game.History) == 0 {
			return usual(line)
		}
		c.Game = after(c.Game)
		return "OK\n"
	})
}

func all(flaws ...flaw) flaw {
	return func(f *fakeHost) {
		for _, add := range flaws {
			add(f)
		}
	}
}

var (
	exchange  = strings.NewReplacer("LEFT", "RIGHT", "RIGHT", "LEFT").Replace
	boardRows = regexp.MustCompile(`(?m)(^; \d .*\n)+`)

	mirrorsWhite = between(func(_ talk, line string, usual func(string) string) string { return usual(exchange(line)) })
	mirrorsBlack = between(func(_ talk, line string, usual func(string) string) string { return exchange(usual(line)) })
	drawsNothing = says(boardRows.String(), "")
)

// drawsTheStart draws the first position, once there have been so many captures.
func drawsTheStart(captures int) flaw {
	return between(func(c talk, line string, usual func(string) string) string {
		answer := usual(line)
		if c.Game.Captures() < captures {
			return answer
		}
		return boardRows.ReplaceAllString(answer, strings.Join(protocol.Board(rules.Start()), "\n")+"\n")
	})
}

// keepsNoBoard answers OK to everything, and a move with the next of a fixed list.
func keepsNoBoard(f *fakeHost) {
	var list []string
	for _, row := range "765432" {
		for _, column := range "ABCDEFGH" {
			list = append(list, string(column)+string(row)+" FWD\n")
		}
	}
	made := map[talk]int{}
	f.answer = func(c talk, line string) string {
		if !c.IsLoggedIn || strings.EqualFold(line, "EXIT") {
			return exitsWithOK(c, line)
		}
		if !protocol.ParseAck(line).IsMove {
			return "OK\n"
		}
		made[c]++
		return "OK\n" + list[(made[c]-1)%len(list)]
	}
}

// undoesNine forgets the tenth position back.
func undoesNine(f *fakeHost) {
	run := 0
	when(func(_ talk, line string) bool {
		if run++; line != "UNDO" {
			run = 0
		}
		return run == 10
	}, "OK\n")(f)
}

func keepsCR(f *fakeHost) { f.keepsCR = true }

// needsLevelTwice follows the assignment's example, and takes nothing but a level after HUMAN-AI.
func needsLevelTwice(f *fakeHost) {
	isAsking := map[talk]bool{}
	isLevel := regexp.MustCompile("(?i)^(EASY|MEDIUM|HARD)$").MatchString
	when(func(c talk, line string) bool {
		if isAsking[c] && !isLevel(line) && !strings.EqualFold(line, "EXIT") {
			return true
		}
		isAsking[c] = strings.HasPrefix(strings.ToUpper(line), "HUMAN-AI")
		return false
	}, "ILLEGAL\n")(f)
}

func isWrongPassword(c talk, line string) bool { return !c.IsLoggedIn && line != mock.Password }

func isCapture(c talk, line string) bool {
	game := *c.Game
	game.PlayText(line)
	return game.Captures() > c.Game.Captures()
}

// A flawCase is a flaw and what it costs: one row's verdict, and the most rows that it may leave untried.
type flawCase struct {
	flaw     flaw
	verdict  verdict
	row      row
	notTried int
}

var flaws = map[string]flawCase{
	// The assignment allows these.
	"none":                   {flaw: all()},
	"runs for the goal":      {flaw: moves(func(m rules.Move) int { return -m.To.Row() })},
	"hangs back":             {flaw: moves(func(m rules.Move) int { return m.To.Row() })},
	"acknowledges comments":  {flaw: answers("^;", "OK\n")},
	"exits in silence":       {flaw: answers("(?i)^EXIT", mock.HangUp)},
	"hangs up at the end":    {flaw: says("winner!\n", "winner!\n"+mock.HangUp)},
	"splits a long line":     {flaw: answers("^xxx", strings.Repeat("ILLEGAL\n", 20))},
	"writes beside a row":    {flaw: says(`(?m)^; [18] .*`, "$0  X to move | O took 3")},
	"writes before a row":    {flaw: says(`(?m)^; 7 `, "; turn of X ")},
	"draws blanks, a border": {flaw: all(says("_", " "), says(`(?m)^; \d`, "; ----------\n$0"))},
	"starts slowly":          {flaw: func(f *fakeHost) { f.startUp = 3 * time.Second }},

	"does not greet":          {greeting(""), failed, rowGreeting, 0},
	"greets in other words":   {greeting("; Who goes there?\n"), failed, rowGreeting, 0},
	"welcomes in other words": {says("WELCOME", "; Welcome to my server"), failed, rowPassword, 0},
	"starts in silence":       {habit(mock.SilentStart), failed, rowStart, 0},

	"keeps its board":   {func(f *fakeHost) { f.keepsBoard = true }, failed, rowNextClient, 1},
	"serves one client": {func(f *fakeHost) { f.clients = 1 }, failed, rowNextClient, 1},
	"dies of a drop":    {func(f *fakeHost) { f.diesOfDrop = true }, failed, rowDrop, 0},

	"exchanges White's sides":        {mirrorsWhite, failed, rowWhiteSides, 0},
	"exchanges Black's sides":        {mirrorsBlack, failed, rowBlackSides, 0},
	"moves from an empty square":     {takes("no piece"), failed, rowEmptySquare, 0},
	"moves Black's piece":            {takes("is Black's"), failed, "ILLEGAL: the opponent's piece", 0},
	"moves onto its own":             {takes("another of"), failed, rowOntoOwn, 0},
	"takes A2 LEFT":                  {answers("A2 LEFT", "OK\nG7 FWD\n"), failed, "ILLEGAL: off the edge", 0},
	"takes H2 RIGHT":                 {answers("H2 RIGHT", "OK\nG7 FWD\n"), failed, "ILLEGAL: off the edge", 0},
	"captures straight":              {takes("blocked"), failed, "ILLEGAL: a capture straight ahead", 0},
	"plays on after White has won":   {playsOnAfter(rules.White), failed, rowWhiteWins, 0},
	"plays on after Black has won":   {playsOnAfter(rules.Black), failed, "the game stops when Black wins", 0},
	"answers the winning move":       {says("; GAME OVER WHITE.*", "G7 FWD"), failed, rowWhiteWins, 0},
	"exits when White has won":       {says("WHITE is the winner!\n", "$0"+crash), failed, rowWhiteWins, 0},
	"refuses captures":               {when(isCapture, "ILLEGAL\n"), failed, rowGame, 1},
	"moves illegally late in a game": {when(func(c talk, line string) bool { return len(c.Game.History) == 56 && line != "EXIT" }, "OK\nA1 FWD\n"), failed, rowGame, 1},

	"draws nothing":          {drawsNothing, failed, rowDisplay, 0},
	"draws the start":        {drawsTheStart(0), failed, rowDisplay, 0},
	"draws captures wrongly": {drawsTheStart(1), failed, rowDisplay, 0},
	"never hides the board":  {when(func(c talk, line string) bool { return c.Display && line == "DISPLAY" }, "OK\n"), failed, rowDisplay, 0},

	"undoes nothing":    {undoes(func(g *rules.Game) *rules.Game { return g }), failed, rowUndo, 1},
	"undoes one move":   {undoes(func(g *rules.Game) *rules.Game { return g.UpTo(len(g.History) - 1) }), failed, rowUndo, 1},
	"undoes everything": {undoes(func(g *rules.Game) *rules.Game { return rules.NewGame() }), failed, rowUndo, 1},
	"undoes in silence": {habit(mock.SilentUndo), failed, rowUndo, 1},
	"undoes only nine":  {undoesNine, failed, "ten UNDOs in a row", 0},

	"refuses comments":    {answers("^;", "ILLEGAL\n"), failed, "a comment changes nothing", 0},
	"obeys comments":      {hears("^; ", ""), failed, "a comment changes nothing", 0},
	"refuses MEDIUM":      {answers("MEDIUM", "ILLEGAL\n"), failed, rowLevels, 0},
	"hangs at HARD":       {when(func(c talk, _ string) bool { return c.Level.String() == "HARD" }, "OK\n"), failed, rowLevels, 0},
	"does not exit":       {answers("(?i)EXIT", "OK\n"), failed, rowExit, 0},
	"knows only capitals": {answers("^[^;]*[a-z]", "ILLEGAL\n"), failed, rowCase, 0},
	"knows no capitals":   {answers("^[^;]*[A-Z]", "ILLEGAL\n"), failed, rowCase, 0},
	"needs LF alone":      {keepsCR, failed, rowLineEnds, 0},
	"keeps CR in a move":  {all(keepsCR, hears("(Sesame|EASY|MEDIUM|HARD)\r", "$1")), failed, rowLineEnds, 0},
	"knows no undo":       {answers("^undo", "ILLEGAL\n"), failed, rowCase, 0},

	"takes any password":        {between(func(c talk, line string, usual func(string) string) string { return usual(admitted(c, line)) }), failed, rowWrongPassword, 0},
	"takes a password's start":  {hears("^Open; Sesam$", mock.Password), failed, rowWrongPassword, 0},
	"takes a longer password":   {hears("^Open; Sesame.+", mock.Password), failed, rowWrongPassword, 0},
	"asks again":                {habit(mock.AsksAgain), failed, rowWrongPassword, 0},
	"stops at a wrong password": {when(isWrongPassword, crash), failed, rowWrongPassword, 0},

	"crashes at nonsense":      {answers("^C2$", crash), failed, rowNonsense, 0},
	"crashes at an early UNDO": {when(func(c talk, line string) bool { return line == "UNDO" && len(c.Game.History) == 0 }, crash), failed, "UNDO before any move is survived", 0},
	"repeats raw bytes":        {answers("\x01", "ILLEGAL\n; A\x01\n"), failed, "an unprintable line is survived", 0},
	"crashes at a long line":   {answers("^xxx", crash), failed, "an overlong line is survived", 0},

	"moves before its OK":        {habit(mock.MoveBeforeOK), warned, rowMove, 0},
	"sends no OK for a move":     {says(`OK\n([A-H]\d )`, "$1"), warned, rowMove, 0},
	"has no column H":            {answers("^H[1-8]", "ILLEGAL\n"), warned, rowColumnH, 0},
	"shows boards unasked":       {hears("^HUMAN-AI EASY", "DISPLAY"), warned, rowDisplay, 0},
	"needs its level twice":      {needsLevelTwice, warned, rowLevels, 0},
	"names no winner":            {says("; GAME OVER.*\n", ""), warned, rowGame, 0},
	"loses a second statement":   {habit(mock.Forgetful), warned, "two statements in one packet", 0},
	"needs CR LF":                {func(f *fakeHost) { f.needsCR = true }, warned, rowLineEnds, 0},
	"acknowledges nonsense":      {answers("FROB", "OK\n"), warned, rowNonsense, 0},
	"drops a long line's client": {answers("^xxx", mock.HangUp), warned, "an overlong line is survived", 0},
	"greets with no line end":    {habit(mock.BareGreeting), warned, rowGrammar, 0},
	"sends NUL":                  {habit(mock.NULAfterLF), warned, rowGrammar, 0},
	"prompts":                    {says("\n$", "\nYour move> "), warned, rowGrammar, 0},
	"draws plainly":              {all(says(`(?m)^; \d `, ""), says(`\|`, " "), says("_", ".")), warned, rowGrammar, 0},
	"adds OK to ILLEGAL":         {habit(mock.OKAfterIllegal), warned, rowGrammar, 0},
	"spells moves otherwise":     {says(`([A-H])7 FWD`, "${1}7-${1}6"), warned, rowGrammar, 0},
}

func admitted(c talk, line string) string {
	if c.IsLoggedIn {
		return line
	}
	return mock.Password
}
