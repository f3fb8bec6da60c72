package check

// A row is the title of a requirement.
type row string

// These rows are named in more than one place.
const (
	rowGreeting      row = "the greeting is PASSWORD"
	rowPassword      row = "the password gets WELCOME"
	rowStart         row = "HUMAN-AI gets OK"
	rowMove          row = "a move gets OK and an answer"
	rowNextClient    row = "the next client gets a new game"
	rowWhiteSides    row = "White's LEFT is towards A"
	rowColumnH       row = "a move from column H"
	rowEmptySquare   row = "ILLEGAL: from an empty square"
	rowOntoOwn       row = "ILLEGAL: onto one's own piece"
	rowDisplay       row = "DISPLAY toggles a true board"
	rowUndo          row = "UNDO takes back both moves"
	rowLevels        row = "each level's name starts a game"
	rowExit          row = "EXIT disconnects"
	rowCase          row = "any letter case"
	rowLineEnds      row = "lines end with CR LF, or LF alone"
	rowWhiteWins     row = "the game stops when White wins"
	rowGame          row = "whole games of legal moves"
	rowBlackSides    row = "Black's LEFT is towards H"
	rowWrongPassword row = "a wrong password disconnects"
	rowNonsense      row = "nonsense is survived"
	rowAIAI          row = "AI-AI"
	rowDrop          row = "a client that drops is survived"
	rowGrammar       row = "every reply is in the grammar"
)

// A script is a dialogue that tests a row. It follows the opening (opening.go), which
// ends with D2 FWD and the server's answer. A row may have several scripts. One
// with no steps stands for a row that is judged in the course of the others.
//
// Black needs three moves to reach row 4, so until then a script knows which of
// White's moves are legal.
type script struct {
	row   row
	after row // if set, the opening stops at this row's step
	needs row // if set, the script is left out unless this row works
	steps []step
	hint  string // if set, it explains a fault

	manner       manner
	onlyWarns    bool // The assignment does not ask for it, but other teams' clients may.
	needsNoBoard bool // It can pass even if nothing shows that the server keeps a board.
}

// A step is one exchange, or a run of like ones. Its text is what it sends.
type step struct {
	do   func(d *dialogue, text string) error
	text string
}

var scripts = []script{
	{row: rowGreeting, needsNoBoard: true},
	{row: rowPassword, needsNoBoard: true},
	{row: rowStart, needsNoBoard: true},
	{row: rowMove},
	{row: rowNextClient, steps: []step{{do: nextClient}}},

	{row: rowWhiteSides, steps: []step{{played, "G2 LEFT"}, {played, "F3 FWD"}}},
	{row: rowWhiteSides, steps: []step{{played, "B2 RIGHT"}, {played, "C3 FWD"}}},
	{row: rowColumnH, onlyWarns: true, steps: []step{{played, "H2 FWD"}},
		hint: "The assignment's grammar leaves H out, but the board has it and clients use it."},
	{row: rowEmptySquare, steps: []step{{refused, "D2 FWD"}, {played, "D3 FWD"}}},
	{row: "ILLEGAL: the opponent's piece", after: rowStart, steps: []step{{refused, "B7 FWD"}, {refused, "B7 LEFT"}, {played, "D2 FWD"}}},
	{row: rowOntoOwn, steps: []step{{refused, "C2 RIGHT"}, {refused, "C1 FWD"}, {played, "C2 FWD"}, {played, "C1 FWD"}}},
	{row: "ILLEGAL: off the edge", steps: []step{{refused, "A2 LEFT"}, {refused, "H2 RIGHT"}, {played, "A2 FWD"}, {refused, "A3 LEFT"}}},

	{row: rowDisplay, steps: []step{{played, "B2 FWD"}, {displayOn, "DISPLAY"}, {played, "C2 FWD"}, {displayOff, "DISPLAY"}}},
	{row: rowUndo, steps: []step{{played, "B2 FWD"}, {do: watch}, {undone, "UNDO"}, {played, "B2 FWD"}, {played, "D3 FWD"}}},
	{row: "a comment changes nothing", steps: []step{{ignored, "; B2 FWD"}, {played, "B2 FWD"}}},
	{row: rowLevels, after: rowPassword, steps: []step{{started, "HUMAN-AI MEDIUM"}, {played, "D2 FWD"}}},
	{row: rowLevels, after: rowPassword, steps: []step{{started, "HUMAN-AI HARD"}, {played, "D2 FWD"}}},
	{row: rowExit, after: rowStart, needsNoBoard: true, steps: []step{{disconnected, "EXIT"}}},

	{row: rowCase, after: rowPassword, steps: []step{{started, "Human-Ai easy"}, {played, "d2 fwd"}, {played, "B2 Fwd"}}},
	{row: rowCase, needs: rowUndo, steps: []step{{undone, "undo"}}},
	{row: rowCase, needs: rowDisplay, steps: []step{{accepted, "Display"}, {accepted, "display"}}},
	{row: rowCase, needs: rowExit, steps: []step{{disconnected, "exit"}}},
	{row: rowLineEnds, manner: lfAlone, after: rowGreeting, onlyWarns: true,
		steps: []step{{do: loggedIn}, {started, "HUMAN-AI EASY"}, {played, "D2 FWD"}},
		hint:  "That was with LF alone, which many clients send."},
	{row: "two statements in one packet", onlyWarns: true, steps: []step{{playedTogether, "B2 FWD\nF2 FWD"}},
		hint: "TCP may join lines, so read up to each line end."},

	{row: rowWhiteWins, steps: []step{{played, "B2 FWD"}, {do: watch}, {do: whiteWins}, {do: stopped}, {do: nextClient}}},
	{row: "the game stops when Black wins", steps: []step{{do: blackWins}, {do: stopped}}},
	{row: rowGame},
	{row: rowBlackSides},
	{row: "ILLEGAL: a capture straight ahead", steps: []step{{do: straightRefused}}},
	{row: "ten UNDOs in a row", needs: rowUndo, steps: []step{{played, "B2 FWD"}, {do: watch}, {tenUndone, "UNDO"}, {played, "B2 FWD"}}},
}

// hazards are the scripts that are likeliest to stop a server, so they come last.
var hazards = []script{
	{row: rowWrongPassword, after: rowGreeting, needsNoBoard: true, steps: []step{{do: longerPassword}, {do: nextClient}}},
	{row: rowWrongPassword, after: rowGreeting, needsNoBoard: true, steps: []step{{do: shorterPassword}, {do: nextClient}},
		hint: "That was not quite the password. Compare the whole of both."},

	{row: rowNonsense, steps: []step{{nonsense, "FROBNICATE"}, {nonsense, "C2"}, {nonsense, "C2 SIDEWAYS"}, {played, "C2 FWD"}}},
	{row: rowNonsense, steps: []step{{nonsense, "Z9 FWD"}, {nonsense, "A0 FWD"}, {played, "C2 FWD"}}},
	{row: "UNDO before any move is survived", after: rowStart, steps: []step{{shrugged, "UNDO"}, {played, "D2 FWD"}}},
	{row: "an unprintable line is survived", steps: []step{{survived, "A\x01\x1b[7m\x7f\x80\xfeB"}}},
	{row: "an overlong line is survived", steps: []step{{overlongSurvived, "x"}}},
	{row: rowAIAI, after: rowPassword, steps: []step{{do: playsRival}}},
	{row: rowDrop, needs: rowNextClient, steps: []step{{do: drop}, {do: nextClient}},
		hint: "A read returns 0 once the client has gone."},
	{row: rowDrop, needs: rowNextClient, steps: []step{{drop, "B2 FWD"}, {do: nextClient}},
		hint: "A write to a client that has gone raises SIGPIPE, which ends a program with status 141."},
	{row: rowGrammar, needsNoBoard: true},
}

// witnesses are the rows that only a server with a board can pass.
var witnesses = []row{rowEmptySquare, rowOntoOwn, rowDisplay}
