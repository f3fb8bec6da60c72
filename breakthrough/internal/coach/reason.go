package coach

import (
	"cmp"
	"fmt"
	"slices"

	"gridgames/breakthrough/internal/forced"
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
		if r := find(); r != nil {
			return *r
		}
	}
	return Reason{}
}

// isCause reports whether a rule of thumb is what is wrong with the move. It is not if another breaks it for half of the cost.
func (c *choice) isCause(breaksIt func(ply) bool) bool {
	step := c.played[0]
	alike := slices.DeleteFunc(step.in.Moves(), func(m rules.Move) bool {
		p := ply{m, step.in}
		return p == step || p.captures() || !breaksIt(p)
	})
	return c.cost >= slightCost && !c.isDesperate() && (len(alike) == 0 || !c.savesHalf(c.analyse(step.in, alike).ChanceOf(c.mover)))
}

// isDesperate reports whether the mover's chance was so low that the better move may lose by force too.
func (c *choice) isDesperate() bool { return c.had < 20 }

// isOwnFault reports whether a pass would save half of the cost. If not, the fault is in what the move leaves undone.
func (c *choice) isOwnFault() bool { return c.savesHalf(c.pass().ChanceOf(c.mover)) }

// stayHelps reports whether a pass would do any better than the move.
func (c *choice) stayHelps() bool {
	return c.pass().ChanceOf(c.mover) > c.has || c.pass().WinsIn >= c.after.WinsIn+notableDelay
}

// savesHalf reports whether a chance of the mover's wins back at least half of the cost.
func (c *choice) savesHalf(chance int) bool { return 2*(chance-c.has) >= max(c.cost, 1) }

// explain makes a reason from one of the two lines, cut at its point. The remedy may be empty.
func (c *choice) explain(kind Kind, shown line, squares rules.Bitboard, fault, remedy string) *Reason {
	r := &Reason{Kind: kind, Text: fault, Line: shown.moves(), Instead: shown[0] != c.played[0], Squares: squares, fault: fault, remedy: remedy}
	if remedy != "" {
		r.Text = fmt.Sprintf("%s The better move %s.", fault, remedy)
	}
	return r
}

// prevention says what the better move does, and the played one does not, against the opponent's moves in a line. It may be empty.
func (c *choice) prevention(threats line) string {
	played, better := c.played[0], c.better[0]
	var used, blockable rules.Bitboard
	for _, p := range threats.upTo(2 * plainWin) {
		if p.mover() == c.opponent {
			used |= p.From.Bit() | p.To.Bit()
			blockable |= p.To.Bit() & (rules.ColumnA << p.From.Column())
		}
	}
	kept := ""
	if better.From != played.From && c.stayHelps() {
		if duty := c.duty(played.passed(), played.From, used&^played.To.Bit()); duty != "" || blockable.Has(played.From) {
			kept = fmt.Sprintf("keeps the piece on %s, which %s", played.From.Name(), cmp.Or(duty, "blocks the way"))
		}
	}
	// A defence alone is not named if the move also gave something up, or against a long line, which meets any somewhere by chance.
	switch isEnough := c.has != lost || c.after.WinsIn <= plainWin && !c.stayHelps(); {
	case c.isOwnFault(), c.isDesperate() && c.stayHelps(): // Nothing else needed doing.
		return kept
	case better.captures() && used.Has(better.To) && isEnough:
		return fmt.Sprintf("takes the piece on %s first", better.To.Name())
	case !better.captures() && (isEnough || kept != ""):
		if duty := c.duty(better.after(), better.To, used&^played.guarded()&^played.abandoned()); duty != "" {
			return join(duty, " and ", kept)
		}
	}
	return ""
}

// duty says what a piece does in p about some squares, as "guards d7". Against a plain win, it must be proven to be needed on one.
func (c *choice) duty(p rules.Position, piece rules.Square, among rules.Bitboard) (does string) {
	squares, isPlain := ahead(c.mover, piece.Bit())&among, c.has == lost && c.after.WinsIn <= plainWin
	if isPlain && squares != 0 && forced.Duties(p, piece, min(c.after.WinsIn+1, plainWin))&squares == 0 {
		return ""
	}
	for ; squares != 0; squares &= squares - 1 {
		verb := "guards "
		if p.Pieces(c.opponent).Has(squares.First()) {
			verb = "attacks the piece on "
		}
		does = join(does, " and ", verb+squares.First().Name())
	}
	return does
}

// join puts a conjunction between two phrases, unless one is empty.
func join(first, conjunction, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + conjunction + second
}
