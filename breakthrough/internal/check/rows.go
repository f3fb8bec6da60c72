package check

// A row is the title of a requirement.
type row string

const (
	rowGreeting      row = "the greeting is PASSWORD"
	rowPassword      row = "the password gets WELCOME"
	rowStart         row = "HUMAN-AI gets OK"
	rowMove          row = "a move gets OK and an answer"
	rowEasy          row = "level EASY"
	rowWhiteSides    row = "White's LEFT is towards A"
	rowColumnH       row = "a move from column H"
	rowDisplay       row = "DISPLAY toggles a true board"
	rowUndo          row = "UNDO takes back both moves"
	rowTenUndos      row = "ten UNDOs in a row"
	rowEmptySquare   row = "ILLEGAL: from an empty square"
	rowOpponents     row = "ILLEGAL: the opponent's piece"
	rowOntoOwn       row = "ILLEGAL: onto one's own piece"
	rowOffEdge       row = "ILLEGAL: off the edge"
	rowComment       row = "a comment changes nothing"
	rowStraight      row = "ILLEGAL: a capture straight ahead"
	rowGame          row = "a whole game of legal moves"
	rowEnd           row = "the game stops at a win"
	rowBlackSides    row = "Black's LEFT is towards H"
	rowExit          row = "EXIT disconnects"
	rowSecondClient  row = "a second client afterwards"
	rowCase          row = "any letter case"
	rowLineEnds      row = "lines end with CR LF, or LF"
	rowTogether      row = "two statements in one packet"
	rowMedium        row = "level MEDIUM"
	rowHard          row = "level HARD"
	rowWrongPassword row = "a wrong password disconnects"
	rowEarlyUndo     row = "UNDO before any move"
	rowNonsense      row = "nonsense is survived"
	rowUnprintable   row = "an unprintable line is survived"
	rowOverlong      row = "an overlong line is survived"
	rowGrammar       row = "every reply is in the grammar"
	rowAIAI          row = "AI-AI"
)

// A requirement is a row, and how to try it.
type requirement struct {
	row   row
	needs row // it is not tried unless this one works
	try   func(*checker) error
}

// basics is how many requirements lead up to the first move.
const basics = 4

// requirements have one connection as far as EXIT. Those that are likeliest to stop a server come last.
var requirements = []requirement{
	{rowGreeting, "", (*checker).connect},
	{rowPassword, rowGreeting, (*checker).ensureLogin},
	{rowStart, rowPassword, (*checker).ensureGame},
	{rowMove, rowStart, (*checker).tryMove},
	{rowEasy, rowMove, tryLevel(easy)},
	{rowWhiteSides, rowMove, (*checker).tryWhiteSides},
	{rowColumnH, rowMove, (*checker).tryColumnH},
	{rowDisplay, rowMove, (*checker).tryDisplay},
	{rowUndo, rowMove, tryUndo(rowUndo, 1)},
	{rowTenUndos, rowUndo, tryUndo(rowTenUndos, 10)},
	{rowEmptySquare, rowMove, tryIllegal(rowEmptySquare, fromEmptySquare)},
	{rowOpponents, rowMove, tryIllegal(rowOpponents, opponentsPiece)},
	{rowOntoOwn, rowMove, tryIllegal(rowOntoOwn, ontoOwnPiece)},
	{rowOffEdge, rowMove, tryIllegal(rowOffEdge, offTheEdge)},
	{rowComment, rowMove, (*checker).tryComment},
	{rowStraight, rowMove, tryIllegal(rowStraight, straightCapture)},
	{rowGame, rowMove, (*checker).tryGame},
	{rowEnd, rowGame, (*checker).tryEnd},
	{rowBlackSides, rowMove, (*checker).judgeBlackSides},
	{rowExit, rowPassword, (*checker).tryExit},
	{rowSecondClient, rowPassword, (*checker).trySecondClient},
	{rowCase, rowMove, (*checker).tryCase},
	{rowLineEnds, rowMove, (*checker).tryLineEnds},
	{rowTogether, rowMove, (*checker).tryTogether},
	{rowMedium, rowMove, tryLevel(medium)},
	{rowHard, rowMove, tryLevel(hard)},
	{rowWrongPassword, rowPassword, (*checker).tryWrongPassword},
	{rowEarlyUndo, rowUndo, (*checker).tryEarlyUndo},
	{rowNonsense, rowMove, (*checker).tryNonsense},
	{rowUnprintable, rowMove, (*checker).tryUnprintable},
	{rowOverlong, rowMove, (*checker).tryOverlong},
	{rowGrammar, rowPassword, nil}, // Every line that is read is judged for it.
	{rowAIAI, rowPassword, (*checker).tryAIAI},
}

// longRows take many moves, or need those that do. For a slow server they are left until last.
var longRows = []row{rowTenUndos, rowStraight, rowGame, rowEnd, rowBlackSides}

// requirements returns those that are to be tried.
func (c *checker) requirements() []requirement {
	if c.Listen == nil {
		return requirements[:len(requirements)-1]
	}
	return requirements
}
