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
	Unguards                    // One of the home row's main guards leaves.
	Overreaches                 // The piece advances before others are ready.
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
	Unguards:    {1, "gives up a guard", "Leave the home pieces on b, c, f and g until you have no other safe move."},
	Overreaches: {3, "goes forward too soon", "Bring up the corners and your other back pieces before you go forward."},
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

// Spell returns "Line: c4-c5 d6xc5" or "Instead: d1-e2 d3xe2", for a reason that was given in p, unless that is only one move.
func (r *Reason) Spell(p rules.Position) string {
	switch {
	case len(r.Line) < 2:
		return ""
	case r.Instead:
		return "Instead: " + replay(p, r.Line).String()
	}
	return "Line: " + replay(p, r.Line).String()
}

// reason returns the plainest fact that tells the move from the better one, or zero. The earlier finder has the stronger evidence.
func (c *choice) reason() Reason {
	finders := []func() *Reason{c.missedPiece, c.lostPiece, c.allowedEntry, c.overreach, c.weakenedHome}
	if c.before.WinsIn > 0 || c.after.WinsIn > 0 { // Beside a forced win, any other fact is a distraction.
		finders = []func() *Reason{c.missedWin, c.allowedWin}
	}
	for _, find := range finders {
		if r := find(); r != nil && (r.Kind < LetsIn || c.isCause(r)) {
			return *r
		}
	}
	return Reason{}
}

// isCause reports whether a rule of thumb is what is wrong with the move. It is not if another breaks it for half of the cost.
func (c *choice) isCause(r *Reason) bool {
	step := c.played[0]
	alike := slices.DeleteFunc(step.in.Moves(), func(m rules.Move) bool {
		p, breaksIt := ply{m, step.in}, m.From == step.From
		if r.Kind == LetsIn {
			breaksIt = covering(p.after(), c.mover, r.Squares.First()) == 0
		}
		return p == step || p.captures() || !breaksIt
	})
	return c.cost >= slightCost && !c.isDesperate() && (len(alike) == 0 || !c.savesHalf(c.analyse(step.in, alike)))
}

// isDesperate reports whether the mover's chance was so low that the better move may lose by force too.
func (c *choice) isDesperate() bool { return c.had < 20 }

// isOwnFault reports whether a pass would save half of the cost. If not, the fault is in what the move leaves undone.
func (c *choice) isOwnFault() bool { return c.savesHalf(*c.pass()) }

// stayHelps reports whether a pass would do any better than the move.
func (c *choice) stayHelps() bool {
	return c.pass().ChanceOf(c.mover) > c.has || c.pass().WinsIn >= c.after.WinsIn+notableDelay
}

// savesHalf reports whether an outlook wins back at least half of the cost.
func (c *choice) savesHalf(o Outlook) bool { return 2*(o.ChanceOf(c.mover)-c.has) >= max(c.cost, 1) }

// explain makes a reason from one of the two lines, cut at its point. The remedy may be empty.
func (c *choice) explain(kind Kind, shown line, squares rules.Bitboard, fault, remedy string) *Reason {
	r := &Reason{Kind: kind, Text: fault, Line: shown.moves(), Instead: shown[0] != c.played[0], Squares: squares, fault: fault, remedy: remedy}
	if remedy != "" {
		r.Text = fmt.Sprintf("%s The better move %s.", fault, remedy)
	}
	return r
}

// prevention says what the better move does, and the played one does not, against
// the opponent's moves to some squares in a line. It is empty if it does nothing that can be seen at once.
func (c *choice) prevention(threats line, within rules.Bitboard) string {
	played, better := c.played[0], c.better[0]
	var attackers, targets, blockable rules.Bitboard
	for _, p := range threats {
		if p.mover() == c.opponent && within.Has(p.To) {
			attackers |= p.From.Bit() & played.after().Pieces(c.opponent)
			targets |= p.To.Bit()
			blockable |= p.To.Bit() & (rules.ColumnA << p.From.Column())
		}
	}
	kept, left := "", played.abandoned()&targets
	switch {
	case better.From == played.From || !c.stayHelps():
	case left != 0:
		kept = fmt.Sprintf("keeps the piece on %s, which guards %s", played.From.Name(), left.First().Name())
	case blockable.Has(played.From):
		kept = fmt.Sprintf("keeps the piece on %s, which blocks the way", played.From.Name())
	}

	gained, defence := better.guarded()&^played.guarded()&^left, ""
	if guarded := gained & targets &^ attackers; guarded != 0 {
		defence = "guards " + guarded.First().Name()
	}
	if attacked := gained & attackers; attacked != 0 && !c.isDesperate() { // In a lost game it is seldom what holds.
		defence = join(defence, " and ", "attacks the piece on "+attacked.First().Name())
	}
	switch isNear := c.after.WinsIn <= plainWin; { // A long line meets any defence somewhere, by chance.
	case c.isOwnFault(), c.isDesperate() && kept != "": // Nothing else needed doing.
		return kept
	case isNear && attackers.Has(better.To) && (c.has != lost || !c.stayHelps()):
		return fmt.Sprintf("takes the piece on %s first", better.To.Name())
	case (isNear || kept != "") && defence != "" && !better.captures(): // What a capture guards is beside the point.
		return join(defence, " and ", kept)
	}
	return ""
}

// join puts a conjunction between two phrases, unless one is empty.
func join(first, conjunction, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + conjunction + second
}
