package tournament

import "slices"

// A score is how an entry has done, in one series or in all.
type score struct {
	won, lost int
	sinkings  int       // the games won by play
	shots     int       // in those games
	sunk      int       // the games lost by play
	forfeits  []forfeit // among the losses, one for each reason

	falseMisses int // the games forfeited by a MISS that no fleet fits
}

// A forfeit is the games that an entry lost for one reason.
type forfeit struct {
	games int

	// These describe the first of them. A disqualification has only the foul.
	foul
	firstGame int
	opponent  string
}

func (s *score) addForfeit(f forfeit) {
	i := slices.IndexFunc(s.forfeits, func(other forfeit) bool { return other.reason == f.reason })
	if i < 0 {
		s.forfeits = append(s.forfeits, f)
		return
	}
	s.forfeits[i].games += f.games
}

func (s *score) add(other score) {
	s.won += other.won
	s.lost += other.lost
	s.sinkings += other.sinkings
	s.shots += other.shots
	s.sunk += other.sunk
	s.falseMisses += other.falseMisses
	for _, f := range other.forfeits {
		s.addForfeit(f)
	}
}

func (s score) games() int     { return s.won + s.lost }
func (s score) forfeited() int { return s.lost - s.sunk }

// A Table has a row for each entry: the most wins first, and the disqualified last.
type Table []row

type row struct {
	name string
	score
	against      map[string]score // by the opponent's name
	disqualified bool
}

// tabulate adds up the series in their scheduled order, whichever ended first.
func tabulate(entries []Entry, all []*series, verdicts verdicts) Table {
	var ranked, disqualified Table
	for _, e := range entries {
		r := row{name: e.Name, against: map[string]score{}, disqualified: verdicts[e.Name] != nil}
		for _, s := range all {
			for _, p := range s.sides {
				if p.Name == e.Name {
					final := verdicts.apply(p, s.opponent(p))
					r.add(final)
					r.against[s.opponent(p).Name] = final
				}
			}
		}
		if r.disqualified {
			disqualified = append(disqualified, r)
		} else {
			ranked = append(ranked, r)
		}
	}
	slices.SortStableFunc(ranked, func(a, b row) int { return b.won - a.won })
	return append(ranked, disqualified...)
}

// Empty reports whether no game has had a verdict.
func (t Table) Empty() bool {
	return !slices.ContainsFunc(t, func(r row) bool { return r.games() > 0 })
}
