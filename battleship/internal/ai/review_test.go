package ai

import (
	"slices"
	"strings"
	"testing"

	"gridgames/battleship/internal/rules"
)

// reviewOf reads shots such as "E5 A1+ A2#2 B7?": a miss, a hit, the sinking of
// the 2-ship, and a miss by the person. The computer fires all the others.
func reviewOf(t *testing.T, shots string) *Review {
	r, belief := new(Review), New(Hard, 1).Belief()
	var chart rules.Chart
	for _, word := range strings.Fields(shots) {
		at, _ := rules.ParseCell(word[:2])
		reply := rules.Miss
		switch mark := word[2:]; {
		case mark == "?":
			r.Judge(belief, &chart, at, reply)
		case mark == "+":
			reply = rules.Hit
		case mark != "":
			reply = rules.Sunk(rules.Ship(mark[1] - '0'))
		}
		if !chart.Record(at, reply) {
			t.Fatalf("%s is impossible in %s", word, shots)
		}
	}
	return r
}

const only3Afloat = "A1+ A2+ A3+ A4+ A5#5 B1+ B2+ B3+ B4#4 C1+ C2#2 "

// missesExcept misses everywhere below row C, but for some cells.
func missesExcept(open string) string {
	shots := "A6 A8 A0 B5 B6 B7 B8 B9 B0 C3 C4 C5 C6 C7 C8 C9 "
	for c := rules.At(3, 0); c < rules.Cells; c++ {
		if !strings.Contains(open, c.String()) {
			shots += c.String() + " "
		}
	}
	return shots
}

func TestLessons(t *testing.T) {
	for _, c := range []struct{ name, shots, want string }{
		{"no ship runs that way", "H4 C9 F6+ F7#2 D8 A5+ A6 B5 A4+ A3#3 F8 F2 B8 B0 J4+ I4?",
			"Shot 16: a ship could run through the hit to J5, but not to I4"},
		{"the last ship is wounded", only3Afloat + "G6+ J0?", "Shot 13: F6 is next to the wounded ship, and J0 is not"},
		{"two cells are sure to hit", only3Afloat + "J0+ I0 E5?", "Shot 14: J9 is next to the wounded ship, and E5 is not"},
		{"both cells are on the edge", only3Afloat + missesExcept("D0 E0 F0 J2 J3 J4") + "J2?",
			"Shot 92: the ships afloat fitted 2 ways at D0, and only 1 at J2"},
		{"beside a line of hits", "E5+ E6+ D5?", "Shot 3: a ship at E4 could cover 2 hits, and at D5 only 1"},
		{"the shorter way", "H1+ H2?", "Shot 2: the wounded ship fitted 9 ways at G1, and only 4 at H2"},
		{"no room", "A2 B1 A1?", "Shot 3: no ship afloat fitted at A1"},
		{"no room for the longest", "A4 D1 A1?", "Shot 3: the 5-ship fitted at E5, but not at A1"},
		{"one oversight three times", "E5+ J0? A1? A9?", "Shot 3, worst of 3: E6 is next to the wounded ship, and A1 is not"},
		{"one cell overlooked in two ways", "E1+ E2+ D1? J0?", "Shot 4: E3 is next to the wounded ship, and J0 is not"},
		{"two oversights", "A1? E5+ J0?",
			"Shot 3: E6 is next to the wounded ship, and J0 is not; Shot 1: the ships afloat fitted 28 ways at E5, and only 8 at A1"},
		{"the best shot", "E5?", ""},
	} {
		var got []string
		for _, l := range reviewOf(t, c.shots).Lessons() {
			got = append(got, l.Title()+": "+l.Reason)
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// playWith has a person sink a fleet, or fire 40 shots at it.
func playWith(belief *Belief, aim func(*rules.Chart) rules.Cell) *Review {
	r, fleet := new(Review), New(Easy, 7).Hide(rules.Fleet{})
	var chart rules.Chart
	for !chart.Beaten() && chart.Shots < 40 {
		at := aim(&chart)
		reply := fleet.Answer(at, chart.Hits)
		r.Judge(belief, &chart, at, reply)
		chart.Record(at, reply)
	}
	return r
}

func TestFollowingTheHintsMakesNoMistake(t *testing.T) {
	belief := New(Hard, 1).Belief()
	r := playWith(belief, func(chart *rules.Chart) rules.Cell {
		at, _ := belief.Advise(chart)
		return at
	})
	if len(r.Lessons()) != 0 || r.deserved != r.best || !strings.Contains(strings.Join(r.Summary(), " "), "no clear mistake") {
		t.Errorf("%d lessons, and %q", len(r.Lessons()), r.Summary())
	}
}

func TestAReviewAgreesWithTheOddsOfTheTime(t *testing.T) {
	belief := New(Hard, 1).Belief()
	var deserved, best int // percent
	var shown []Odds
	r := playWith(belief, func(chart *rules.Chart) rules.Cell {
		at := rules.Cell(chart.Shots * 7 % rules.Cells)
		hint, odds := belief.Advise(chart)
		top := slices.Max(odds[:])
		if at == hint {
			top = odds[at]
		}
		deserved += odds[at]
		best += top
		shown = append(shown, odds)
		return at
	})
	near := func(sum int64, want int) bool { // Odds are rounded by less than a point at each shot.
		gap := int(sum*100/certain) - want
		return -len(shown) <= gap && gap <= len(shown)
	}
	if !near(r.deserved, deserved) || !near(r.best, best) || r.Shots != len(shown) || len(r.Lessons()) == 0 {
		t.Errorf("%q with %d lessons, want %d and %d percent", r.Summary(), len(r.Lessons()), deserved, best)
	}
	for _, l := range r.Lessons() {
		if l.Odds != shown[l.Chart.Shots] || l.Odds[l.Better] != slices.Max(l.Odds[:]) {
			t.Errorf("%s has other odds than were shown, or %v is not the likeliest", l.Title(), l.Better)
		}
	}
}
