package tournament

import (
	"fmt"
	"io"
	"math"
	"slices"
	"text/tabwriter"
)

// A Table has a record for each entry.
type Table []Record

// A Record is how one entry has done.
type Record struct {
	Name      string
	Won, Lost int
	Beat      map[string]int // wins by opponent
	Forfeits  []Forfeit      // among the losses

	sinkings, shots int // the games won by play, and the shots that they took
}

// A Forfeit is the games that an entry lost for one reason.
type Forfeit struct {
	Games  int
	Reason string
	Detail string // of the first
}

// beat records a win in some shots, or in none if by forfeit.
func (r *Record) beat(loser *Record, shots int) {
	r.Won++
	r.Beat[loser.Name]++
	r.sinkings, r.shots = r.sinkings+min(shots, 1), r.shots+shots
	loser.Lost++
}

func (r *Record) forfeit(winner *Record, reason, detail string) {
	winner.beat(r, 0)
	i := slices.IndexFunc(r.Forfeits, func(f Forfeit) bool { return f.Reason == reason })
	if i < 0 {
		i, r.Forfeits = len(r.Forfeits), append(r.Forfeits, Forfeit{0, reason, detail})
	}
	r.Forfeits[i].Games++
}

// rate returns the share of games won, and Wilson's 95% interval for it.
func (r *Record) rate() string {
	const z = 1.96
	won, n := float64(r.Won), float64(r.Won+r.Lost)
	if n == 0 {
		return "-\t-"
	}
	centre, margin := (won+z*z/2)/(n+z*z), z*math.Sqrt(won*(n-won)/n+z*z/4)/(n+z*z)
	return fmt.Sprintf("%.1f%%\t%.0f-%.0f%%", 100*won/n, 100*max(0, centre-margin), 100*(centre+margin))
}

// Print writes the standings, the wins of each over each, and the forfeits.
func (t Table) Print(out io.Writer) error {
	slices.SortStableFunc(t, func(a, b Record) int { return b.Won - a.Won })
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "Entry\tWon\tLost\tRate\t95% range\tShots a win")
	for _, r := range t {
		shots := "-"
		if r.sinkings > 0 {
			shots = fmt.Sprintf("%.1f", float64(r.shots)/float64(r.sinkings))
		}
		fmt.Fprintf(w, "%s\t%d\t%d\t%s\t%s\n", r.Name, r.Won, r.Lost, r.rate(), shots)
	}

	if len(t) > 2 {
		fmt.Fprint(w, "\nWins over")
		for _, r := range t {
			fmt.Fprint(w, "\t", r.Name)
		}
		for _, r := range t {
			fmt.Fprint(w, "\n", r.Name)
			for _, other := range t {
				if other.Name == r.Name {
					fmt.Fprint(w, "\t-")
				} else {
					fmt.Fprint(w, "\t", r.Beat[other.Name])
				}
			}
		}
		fmt.Fprintln(w)
	}

	heading := "\nForfeits\n"
	for _, r := range t {
		for _, f := range r.Forfeits {
			fmt.Fprintf(w, "%s%s\t%d\t%s (%s)\n", heading, r.Name, f.Games, f.Reason, f.Detail)
			heading = ""
		}
	}
	return w.Flush()
}
