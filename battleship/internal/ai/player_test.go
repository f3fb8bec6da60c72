package ai

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gridgames/battleship/internal/rules"
)

func anywhere(rules.Berth) bool { return true }

// uniform draws evenly from the fleets whose berths all suit.
func uniform(r *rand.Rand, suits func(rules.Berth) bool) (f rules.Fleet) {
	for f.Next() != 0 {
		berths := rules.Berths(f.Next())
		switch b := berths[r.IntN(len(berths))]; {
		case !suits(b):
		case b.Cells.Meets(f.Cells()):
			f = rules.Fleet{}
		default:
			f[b.Ship] = b.Cells
		}
	}
	return f
}

// sink lets a player fire at a fleet until it is sunk, and returns the chart after each shot.
func sink(t testing.TB, p *Player, fleet rules.Fleet) (charts []rules.Chart) {
	for chart := (rules.Chart{}); !chart.Beaten(); charts = append(charts, chart) {
		at := p.Aim(&chart)
		if chart.Pegs().Has(at) {
			t.Fatalf("%v fired twice at %v", p.level, at)
		}
		chart.Record(at, fleet.Answer(at, chart.Hits))
	}
	return charts
}

// styles are habits that a person or a program might have.
var styles = []struct {
	name  string
	fleet func(r *rand.Rand) rules.Fleet
}{
	{"uniform", func(r *rand.Rand) rules.Fleet { return uniform(r, anywhere) }},
	{"reused", func(*rand.Rand) rules.Fleet { return uniform(rand.New(rand.NewPCG(7, 7)), anywhere) }},
	{"three", func(r *rand.Rand) rules.Fleet { return uniform(rand.New(rand.NewPCG(7, r.Uint64N(3))), anywhere) }},
	{"half", func(r *rand.Rand) rules.Fleet {
		return uniform(r, func(b rules.Berth) bool { return b.Bow.Col() >= 5 })
	}},
	{"across", func(r *rand.Rand) rules.Fleet {
		return uniform(r, func(b rules.Berth) bool { return b.Heading == rules.Across })
	}},
	{"apart", func(r *rand.Rand) rules.Fleet { return withContacts(r, 0) }},
	{"clustered", func(r *rand.Rand) rules.Fleet { return withContacts(r, 4) }},
}

// withContacts draws a fleet in which n ships touch another.
func withContacts(r *rand.Rand, n int) rules.Fleet {
	for {
		f, touching := uniform(r, anywhere), 0
		for _, ship := range f {
			if f.Cells().Minus(ship).Beside().Meets(ship) {
				touching++
			}
		}
		if touching == n {
			return f
		}
	}
}

// meanShots plays games against one opponent's fleets, with or without learning.
func meanShots(t testing.TB, p *Player, r *rand.Rand, fleet func(*rand.Rand) rules.Fleet, games int, learn bool) float64 {
	shots := 0
	for range games {
		charts := sink(t, p, fleet(r))
		if shots += len(charts); learn {
			p.Learn(&charts[len(charts)-1], nil)
		}
	}
	return float64(shots) / float64(games)
}

// BenchmarkHabits plays a series of 50 games against each style.
func BenchmarkHabits(b *testing.B) {
	for _, style := range styles {
		b.Run(style.name, func(b *testing.B) {
			var fresh, learning float64
			for seed := range uint64(b.N) {
				fresh += meanShots(b, New(Hard, seed), rand.New(rand.NewPCG(seed, 4)), style.fleet, 50, false)
				learning += meanShots(b, New(Hard, seed), rand.New(rand.NewPCG(seed, 4)), style.fleet, 50, true)
			}
			b.ReportMetric(fresh/float64(b.N), "shots-without")
			b.ReportMetric(learning/float64(b.N), "shots-learning")
		})
	}
}

func TestTheLevelsDiffer(t *testing.T) {
	var shots [Hard + 1]float64
	for level := range Hard + 1 {
		shots[level] = meanShots(t, New(level, 1), rand.New(rand.NewPCG(5, 5)), styles[0].fleet, 20, false)
	}
	if shots[Easy] < shots[Medium]+5 || shots[Medium] < shots[Hard]+2 || shots[Easy] > 70 {
		t.Errorf("mean shots by level: %v", shots)
	}
}

// taught returns a player that has seen the whole of some games' fleets.
func taught(fleet func(*rand.Rand) rules.Fleet, games int) *Player {
	p, r := New(Hard, 1), rand.New(rand.NewPCG(6, 6))
	for range games {
		f := fleet(r)
		var chart rules.Chart
		for _, ship := range rules.Ships {
			for left := f[ship]; !left.Empty(); left = left.Minus(chart.Hits) {
				chart.Record(left.First(), f.Answer(left.First(), chart.Hits))
			}
		}
		p.Learn(&chart, nil)
	}
	return p
}

func TestHabitsAreLearnt(t *testing.T) {
	most := map[string]float64{"reused": 15, "three": 20, "half": 30, "across": 37, "clustered": 36}
	for _, style := range styles {
		if most[style.name] > 0 {
			if got := meanShots(t, taught(style.fleet, 15), rand.New(rand.NewPCG(8, 8)), style.fleet, 6, false); got > most[style.name] {
				t.Errorf("%s: %.1f shots, want at most %v", style.name, got, most[style.name])
			}
		}
	}
}

func TestNoHabitIsImagined(t *testing.T) {
	_, want := New(Hard, 1).Belief().Advise(&rules.Chart{})
	_, got := taught(styles[0].fleet, 40).Belief().Advise(&rules.Chart{})
	for c := range got {
		if got[c] < want[c]*3/4 || got[c] > want[c]*4/3 {
			t.Errorf("the odds of %v went from %d to %d", rules.Cell(c), want[c], got[c])
		}
	}
}

func TestAWrongBeliefStillSinksTheFleet(t *testing.T) {
	p := taught(styles[1].fleet, 30)
	if got := meanShots(t, p, rand.New(rand.NewPCG(9, 9)), styles[0].fleet, 4, true); got > 55 {
		t.Errorf("%.1f shots", got)
	}
}

func TestHidingFollowsTheOpponentsShots(t *testing.T) {
	var h hider
	r := rand.New(rand.NewPCG(10, 10))
	topDown, bottomUp := allCells(), allCells()
	slices.Reverse(bottomUp)
	for change, shots := range [][]rules.Cell{topDown[:50], bottomUp[:50]} {
		for range 5 + 10*change {
			h.learn(shots)
		}
		safe := 0
		for range 100 {
			if fleet := h.hide(r, rules.Fleet{}); !slices.ContainsFunc(shots, fleet[2].Has) {
				safe++
			}
		}
		if safe < 95 {
			t.Errorf("against shots from %v, the 2-ship is safe in %d games of 100", shots[0], safe)
		}
	}
}

func TestHideKeepsWhatIsPlaced(t *testing.T) {
	var half rules.Fleet
	half.Place(5, rules.At(0, 0), rules.Across)
	half.Place(4, rules.At(6, 9), rules.Down)
	for level := range Hard + 1 {
		p := New(level, 1)
		for range 100 {
			if f := p.Hide(half); f[5] != half[5] || f[4] != half[4] || f.Cells().Count() != 14 {
				t.Fatalf("%v hid %v", level, f)
			}
		}
	}
}

func TestOddsAddUpToTheHitsToCome(t *testing.T) {
	p := New(Hard, 1)
	charts := sink(t, p, uniform(rand.New(rand.NewPCG(11, 11)), anywhere))
	for _, chart := range charts {
		_, odds := p.Belief().Advise(&chart)
		missing := 1000 * (14 - chart.Hits.Count())
		for _, chance := range odds {
			missing -= chance
		}
		if missing < -rules.Cells || missing > rules.Cells { // a thousandth of rounding for each
			t.Errorf("after %d shots the odds are %d thousandths short", chart.Shots, missing)
		}
	}
}

func BenchmarkGame(b *testing.B) {
	meanShots(b, New(Hard, 1), rand.New(rand.NewPCG(3, 3)), styles[0].fleet, b.N, false)
}
