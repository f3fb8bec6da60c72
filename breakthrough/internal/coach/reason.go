package coach

import (
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/rules"
)

// A Kind is a way to go wrong. Zero is none.
type Kind uint8

const (
	MissesWin   Kind = iota + 1 // The mover had a short forced win.
	AllowsWin                   // The opponent now has one.
	LosesPiece                  // A piece is attacked more often than it is guarded.
	MissesPiece                 // An enemy was.
	LetsIn                      // An enemy settles on the mover's third row. From here on they are rules of thumb.
	Unguards                    // The piece was guarding a square that needs it.
	Overreaches                 // The piece advances before others are ready.
	Hesitates                   // An exchange was due.
	kinds
)

// teaching holds what is said of each kind, whatever the position.
var teaching = [kinds]struct {
	weight int    // how much a learner gains from such a lesson
	fault  string // what such a move does, in words that give no answer away
	habit  string // what prevents it
}{
	MissesWin:   {8, "misses a forced win", "With a piece near the far row, look for a way to outnumber a guard or draw it away."},
	AllowsWin:   {8, "lets the opponent force a win", "Before you move, count the guards in the way of each enemy in your half."},
	LosesPiece:  {8, "loses a piece", "Count attackers and guards where your piece goes, and where it was guarding."},
	MissesPiece: {8, "misses a capture", "Look at every capture first, and count its attackers and guards."},
	LetsIn:      {4, "lets a piece in", "When an enemy enters your half, guard the squares ahead of it."},
	Unguards:    {4, "gives up a guard", "Before you move a piece, see which two squares it guards."},
	Overreaches: {4, "goes forward too soon", "Bring up the corners and your other back pieces before you go forward."},
	Hesitates:   {1, "puts off an exchange", "When two pieces attack each other, work out both captures before you play elsewhere."},
}

// A Reason is a fact that is true after a marked move, and false after the better one.
type Reason struct {
	Kind    Kind
	Text    string
	Line    []rules.Move   // starts with the marked move, uses each square that Text names, and ends on the point
	Instead bool           // Line starts with the better move.
	Squares rules.Bitboard // those that Text is about

	fault  string // the part of Text that is about the marked move
	remedy string // what the better move does, as in "takes back on c5"
}

// Spell returns "Line: c4-c5 d6xc5" or "Instead: d1-e2 d3xe2", for a reason that was given in p.
// It is empty if the line is only the move.
func (r *Reason) Spell(p rules.Position) string {
	switch {
	case len(r.Line) < 2:
		return ""
	case r.Instead:
		return "Instead: " + replay(p, r.Line).String()
	}
	return "Line: " + replay(p, r.Line).String()
}

// reason returns the plainest fact that tells the move from the better one, or zero. A rule of thumb must pass a test.
func (c *choice) reason(passes func(*Reason) bool) Reason {
	// Each of these returns nil if it finds nothing. The earlier is the stronger evidence.
	for _, find := range []func() *Reason{
		c.missedWin, c.allowedWin,
		c.missedPiece, c.lostPiece,
		c.allowedEntry, c.abandonedSquare, c.overreach,
		c.missedExchange, c.misplacement,
	} {
		if r := find(); r != nil && (r.Kind < LetsIn || c.cost() >= dubiousCost && passes(r)) {
			return *r
		}
	}
	return Reason{}
}

// isCause reports whether a rule of thumb is what is wrong with the move. It is not
// if another move breaks it too, and is nearer to the best than to this one.
func (c *choice) isCause(r *Reason, among func([]rules.Move) Outlook) bool {
	var alike []rules.Move
	for _, m := range c.played[0].in.Moves() {
		if m != c.played[0].Move && c.isAlike(ply{m, c.played[0].in}, r) {
			alike = append(alike, m)
		}
	}
	return alike == nil || 2*(among(alike).ChanceOf(c.mover)-c.after.ChanceOf(c.mover)) <= c.cost()
}

// isAlike reports whether a move breaks the same rule of thumb as the played one.
func (c *choice) isAlike(p ply, r *Reason) bool {
	switch r.Kind {
	case LetsIn:
		return covering(p.after(), c.mover, r.Squares.First()) == 0 && !p.captures()
	case Unguards:
		return p.From == c.played[0].From
	case Overreaches: // If the line shows the piece being exchanged, that is evidence enough.
		return r.Instead && p.To.Row() == c.played[0].To.Row()
	}
	return !p.captures() && p.guarded()&r.Squares == 0
}

func (k Kind) matches(r *Reason) bool { return r.Kind == k }

// explain makes a reason from one of the two lines, cut at its point. The remedy may be empty.
func (c *choice) explain(kind Kind, shown line, squares rules.Bitboard, fault, remedy string) *Reason {
	if kind > AllowsWin && isWon(c.after, c.opponent) && c.cost() >= mistakeCost {
		fault += " The game is then lost by force."
	}
	r := &Reason{Kind: kind, Text: fault, Line: shown.moves(), Squares: squares, fault: fault, remedy: remedy}
	r.Instead = shown[0] != c.played[0]
	if remedy != "" && kind != MissesWin && isWon(c.before, c.mover) {
		remedy += ", and wins by force"
	}
	if remedy != "" {
		r.Text = fmt.Sprintf("%s The better move %s.", fault, remedy)
	}
	return r
}

// prevention says what the better move does, and the played one does not, against
// some moves of the opponent's. It is empty if it does nothing that can be seen at once.
func (c *choice) prevention(threats ...ply) string {
	played, better := c.played[0], c.better[0]
	enemies := played.in.Pieces(c.opponent)
	var attackers, targets rules.Bitboard
	for _, p := range threats {
		attackers |= p.From.Bit() & enemies
		targets |= p.To.Bit()
	}
	gained := better.guarded() &^ played.guarded()
	kept := played.abandoned() & targets
	switch {
	case attackers.Has(better.To):
		return fmt.Sprintf("takes the piece on %s first", better.To.Name())
	case kept != 0 && better.From != played.From:
		return fmt.Sprintf("keeps the piece on %s, which guards %s", played.From.Name(), kept.First().Name())
	case slices.ContainsFunc(threats, played.unblocks) && better.From != played.From:
		return fmt.Sprintf("keeps the piece on %s, which blocks the way", played.From.Name())
	case better.captures(): // What it guards from there is beside the point.
	case gained&attackers != 0:
		return fmt.Sprintf("attacks the piece on %s in time", (gained & attackers).First().Name())
	case gained&targets != 0:
		return "guards " + (gained & targets).First().Name()
	}
	return ""
}
