package ai

import (
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"testing"

	"gridgames/battleship/internal/rules"
)

// The checksums pin every fleet and shot of a short series, so a change that
// only tidies the code leaves them alone.
func TestTheChoicesForASeedStayTheSame(t *testing.T) {
	for level, want := range map[Level]uint32{Easy: 0xdbc7ef8c, Medium: 0x9ca9b395, Hard: 0x49cd8e96} {
		checksum := crc32.NewIEEE()
		p, opponent := New(level, 1), New(Medium, 2)
		for range 6 {
			fleet := p.Hide(rules.Fleet{})
			ours := sink(t, p, opponent.Hide(rules.Fleet{}))
			theirs := sink(t, opponent, fleet)
			fmt.Fprint(checksum, fleet)
			for _, at := range shotsOf(ours) {
				fmt.Fprint(checksum, at)
			}
			p.Learn(&ours[len(ours)-1], shotsOf(theirs))
		}
		if got := checksum.Sum32(); got != want {
			t.Errorf("%v: the checksum is %#x, want %#x", level, got, want)
		}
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
	topDown, bottomUp := allCells(), allCells()
	slices.Reverse(bottomUp)
	for _, againstPerson := range []bool{false, true} {
		h := hider{againstPerson: againstPerson}
		r := rand.New(rand.NewPCG(10, 10))
		for _, opponent := range []struct {
			shots []rules.Cell
			games int
		}{{topDown[:50], 5}, {bottomUp[:50], 15}} {
			for range opponent.games {
				h.learn(opponent.shots)
			}
			safe := 0
			for range 100 {
				fleet := h.hide(r, rules.Fleet{})
				if !slices.ContainsFunc(opponent.shots, fleet[2].Has) {
					safe++
				}
			}
			if safe < 95 {
				t.Errorf("against shots from %v (a person's: %v), the 2-ship is safe in %d games of 100",
					opponent.shots[0], againstPerson, safe)
			}
		}
	}
}

func TestAPersonFindsNoFavouriteCell(t *testing.T) {
	p := New(Hard, 1)
	p.ExpectPerson()
	corner, busiest := occupancy(p, 4000)
	if corner > 35 || busiest > 22 {
		t.Errorf("a corner holds a ship in %.1f%% of games, and the busiest cell in %.1f%%", corner, busiest)
	}
}

func TestHideKeepsWhatIsPlaced(t *testing.T) {
	var half rules.Fleet
	half.Place(5, rules.At(0, 0), rules.Across)
	half.Place(4, rules.At(6, 9), rules.Down)
	for level := range Hard + 1 {
		p := New(level, 1)
		for game := range 200 {
			p.hider.againstPerson = game%2 == 0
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
		missing := 100 * (14 - chart.Hits.Count())
		for _, chance := range odds {
			missing -= chance
		}
		if missing < -rules.Cells || missing > rules.Cells { // a point of rounding for each
			t.Errorf("after %d shots the odds are %d points short", chart.Shots, missing)
		}
	}
}

func TestPercentKeeps0And100ForWhatIsSure(t *testing.T) {
	for thousandths, want := range map[int]int{0: 0, 1: 1, 14: 1, 15: 2, 999: 99, 1000: 100} {
		if got := oddsOf(scores{(int64(thousandths)*certain + 999) / 1000})[0]; got != want {
			t.Errorf("%d thousandths are %d%%, want %d%%", thousandths, got, want)
		}
	}
}
