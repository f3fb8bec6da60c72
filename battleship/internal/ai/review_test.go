package ai

import (
	"slices"
	"strings"
	"testing"

	"gridgames/battleship/internal/rules"
)

// parseShots reads shots such as "E5 A1+ A2#": a miss, a hit and the sinking of the
// 2-ship. The person fires the last, and the computer the others.
func parseShots(text string) (shots []Shot) {
	for _, word := range strings.Fields(text) {
		at, _ := rules.ParseCell(word[:2])
		reply := map[string]rules.Reply{"+": rules.Hit, "#": rules.Sunk(2)}[word[2:]]
		shots = append(shots, Shot{At: at, Reply: reply})
	}
	shots[len(shots)-1].ByPerson = true
	return shots
}

func TestAMistakesReason(t *testing.T) {
	for shots, want := range map[string]string{
		"A2 B1 A1":             "no ship afloat fitted there",
		"E5+ J0":               "a wounded ship was left",
		"E5+ E9+":              "a wounded ship was left", // A lucky hit is no better for it.
		"E5+ E6+ D5":           "the wounded ship had likelier cells",
		"A1":                   "too near the edge",
		"D5 F5 E4 E7 E5":       "too near other misses",
		"E5+ E6# F5":           "too near a sunk ship",
		"A5 C5 B4 J1 J2 J3 B5": "too near other misses",
	} {
		all := parseShots(shots)
		r := New(Hard, 1).Belief().Review(all)
		if len(r.Worst) != 1 || r.Worst[0].Reason != want || r.Worst[0].Number != len(all) || r.LeftOut != len(all)-1 {
			t.Errorf("%s: %d mistakes, %d shots left out, want the reason %q", shots, len(r.Worst), r.LeftOut, want)
			for _, m := range r.Worst {
				t.Logf("shot %d: %s", m.Number, m.Reason)
			}
		}
	}
}

// playWith has a person sink a fleet, or fire 40 shots at it.
func playWith(aim func(*rules.Chart) rules.Cell) (shots []Shot) {
	fleet := New(Easy, 7).Hide(rules.Fleet{})
	var chart rules.Chart
	for !chart.Beaten() && chart.Shots < 40 {
		at := aim(&chart)
		chart.Record(at, fleet.Answer(at, chart.Hits))
		shots = append(shots, Shot{At: at, Reply: chart.Reply, ByPerson: true})
	}
	return shots
}

func TestFollowingTheHintsMakesNoMistake(t *testing.T) {
	belief := New(Hard, 1).Belief()
	r := belief.Review(playWith(func(chart *rules.Chart) rules.Cell {
		at, _ := belief.Advise(chart)
		return at
	}))
	if len(r.Worst) != 0 || r.deserved != r.best || !slices.Contains(r.Summary(), "No shot of yours was clearly worse than the best.") {
		t.Errorf("%d mistakes, and %q", len(r.Worst), r.Summary())
	}
}

func TestAReviewAgreesWithTheOddsOfTheTime(t *testing.T) {
	belief := New(Hard, 1).Belief()
	var deserved, best int // thousandths
	var losses []int
	shots := playWith(func(chart *rules.Chart) rules.Cell {
		at := rules.Cell(chart.Shots * 7 % rules.Cells)
		hint, odds := belief.Advise(chart)
		top := slices.Max(odds[:])
		if at == hint {
			top = odds[at]
		}
		deserved += odds[at]
		best += top
		losses = append(losses, top-odds[at])
		return at
	})
	r := belief.Review(shots)
	near := func(sum int64, want int) bool { // Odds lose less than a thousandth at each shot.
		gap := int(sum*1000/certain) - want
		return -len(shots) <= gap && gap <= len(shots)
	}
	if !near(r.deserved, deserved) || !near(r.best, best) || r.Shots != len(shots) {
		t.Errorf("%q, want %d and %d thousandths", r.Summary(), deserved, best)
	}
	slices.Sort(losses)
	slices.Reverse(losses)
	if len(r.Worst) != 3 {
		t.Fatalf("%d worst shots", len(r.Worst))
	}
	for i, m := range r.Worst {
		if loss := m.Odds[m.Better] - m.Odds[m.At]; loss < losses[i]-1 || m.At != shots[m.Number-1].At {
			t.Errorf("mistake %d is %v at shot %d, and loses %d of %d", i, m.At, m.Number, loss, losses[i])
		}
	}
}
