package tournament

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// A score is how an entry has done, in one game, one series or all.
type score struct {
	won, lost   int
	sinkings    int       // the games won by play
	shots       int       // in those games
	sunk        int       // the games lost by play
	forfeits    []forfeit // among the losses, one for each reason
	falseMisses int       // the games forfeited by a MISS that no fleet fits
	squares     float64   // the sum, over the distinct games, of the square of how often each was played
}

// A forfeit is the games that an entry lost for one reason.
type forfeit struct {
	games int

	// These describe the first of them. A disqualification has only the foul.
	foul
	firstGame int
	opponent  string
}

func (s *score) add(other score) {
	s.won += other.won
	s.lost += other.lost
	s.sinkings += other.sinkings
	s.shots += other.shots
	s.sunk += other.sunk
	s.falseMisses += other.falseMisses
	s.squares += other.squares
	for _, f := range other.forfeits {
		i := slices.IndexFunc(s.forfeits, func(known forfeit) bool { return known.reason == f.reason })
		if i < 0 {
			s.forfeits = append(s.forfeits, f)
		} else {
			s.forfeits[i].games += f.games
		}
	}
}

func (s score) games() int     { return s.won + s.lost }
func (s score) forfeited() int { return s.lost - s.sunk }
func (s score) rate() float64  { return float64(s.won) / float64(max(1, s.games())) }

// interval returns Wilson's 95% interval for the rate. Its n is Kish's effective
// sample size: the number of distinct games, or less if they recur unevenly.
func (s score) interval() (low, high float64) {
	const z = 1.96 // standard deviations that hold 95% of a normal distribution
	n := math.Pow(float64(s.games()), 2) / s.squares
	won := n * s.rate()
	centre := (won + z*z/2) / (n + z*z)
	margin := z * math.Sqrt(won*(n-won)/n+z*z/4) / (n + z*z)
	return max(0, centre-margin), centre + margin
}

// shotsAWin is "" without a win by play.
func (s score) shotsAWin() string {
	if s.sinkings == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f", float64(s.shots)/float64(s.sinkings))
}

// A Table has a row for each entry: the best rate first, and the disqualified last.
type Table []*row

type row struct {
	name    string
	against map[string]score // by the opponent's name
	total   score
	counted score // against those that did not drop out

	// droppedOut marks an entry that forfeited over a tenth of a series. That may
	// have given some opponents free wins, and not others.
	droppedOut bool
}

// newRow adds up an entry's series in their scheduled order, whichever ended first.
func newRow(name string, all []*series, disqualified verdicts) *row {
	r := &row{name: name, against: map[string]score{}}
	for _, s := range all {
		for _, p := range s.sides {
			if p.Name == name {
				final := disqualified.apply(p, s.opponent(p))
				r.against[s.opponent(p).Name] = final
				r.total.add(final)
				r.droppedOut = r.droppedOut || final.forfeited() > s.Games/10
			}
		}
	}
	return r
}

func tabulate(entries []Entry, all []*series, disqualified verdicts) Table {
	var rows, steady, ranked, last Table
	for _, e := range entries {
		r := newRow(e.Name, all, disqualified)
		rows = append(rows, r)
		if !r.droppedOut {
			steady = append(steady, r)
		}
	}
	if len(steady) < 2 { // Someone would be left without a game, so all games count.
		steady = rows
	}
	for _, r := range rows {
		r.droppedOut = !slices.Contains(steady, r)
		for _, opponent := range steady {
			r.counted.add(r.against[opponent.name])
		}
		if disqualified[r.name] == nil {
			ranked = append(ranked, r)
		} else {
			last = append(last, r)
		}
	}
	slices.SortStableFunc(ranked, func(a, b *row) int { return cmp.Compare(b.counted.rate(), a.counted.rate()) })
	return append(ranked, last...)
}

// Empty reports whether no game has had a verdict.
func (t Table) Empty() bool {
	return !slices.ContainsFunc(t, func(r *row) bool { return r.total.games() > 0 })
}
