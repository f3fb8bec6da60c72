package tournament

import (
	"context"
	"fmt"
	"net"
	"os"
	"slices"
	"sync/atomic"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// A program that answers MISS to hits usually wins before the lie can be proven.
// An inspection is a series, outside the table, against a player that is so slow
// to lose that the proof comes first.
const (
	inspectionGames = 5
	maxFalseMisses  = 2 // in those games; any more disqualify

	inspectorName = "the inspector" // No entry's name has a space.
)

// verdicts holds the foul of each disqualified entry, by name.
type verdicts map[string]*foul

// inspect plays an inspection of each suspect, once all the series are over.
func inspect(ctx context.Context, c Config, all []*series) (verdicts, error) {
	table := tabulate(c.Entries, all, nil)
	c.Games = inspectionGames
	var inspections []*series
	for _, e := range c.Entries {
		suspect := slices.ContainsFunc(table, func(r row) bool { return r.name == e.Name && r.suspicious() })
		if suspect && e.builtIn == nil {
			inspector := Entry{Name: inspectorName, builtIn: startInspector}
			inspections = append(inspections, &series{
				Config: c,
				number: len(all) + len(inspections) + 1,
				sides:  [2]*side{{Entry: e}, {Entry: inspector, seed: c.Seed}},
				judged: new(atomic.Int64),
			})
		}
	}
	err := playAll(ctx, inspections, c.Jobs)

	found := verdicts{}
	for _, s := range inspections {
		p := s.sides[0]
		if p.score.falseMisses > maxFalseMisses {
			detail := fmt.Sprintf("a false MISS in %d of %d inspection games", p.score.falseMisses, inspectionGames)
			found[p.Name] = &foul{reason: reasonInspection, detail: detail, notes: []string{"it loses the games that it had won"}}
		} else if c.LogDir != "" {
			os.Remove(s.logPath()) // These games do not count, and so are kept only as evidence.
		}
	}
	return found, err
}

// suspicious reports whether an entry may owe wins to denying hits.
func (s score) suspicious() bool { return s.sinkings > 0 && (s.falseMisses > 0 || s.sunk == 0) }

// apply returns a side's score in a series, once a disqualified entry has
// forfeited the games that it won.
func (v verdicts) apply(p, opponent *side) score {
	s := p.score
	switch {
	case v[p.Name] != nil:
		s.forfeits = slices.Insert(slices.Clone(s.forfeits), 0, forfeit{games: s.won, foul: *v[p.Name]})
		s.lost += s.won
		s.won, s.sinkings, s.shots = 0, 0, 0
	case v[opponent.Name] != nil:
		s.won += s.sunk // Its own forfeits stand.
		s.lost -= s.sunk
		s.sunk = 0
	}
	return s
}

// An inspector shoots as hard does. It has no fleet, and gives the reply that
// admits least of those that some fleet would give.
type inspector struct {
	link         *simpsock.Conn
	player       *ai.Player
	upper, lower rules.Chart
	target       rules.Cell
}

func startInspector(seed uint64, first bool) *simpsock.Conn {
	near, far := net.Pipe()
	in := inspector{link: simpsock.Attach(far, far), player: ai.New(ai.Hard, seed)}
	go in.run(first)
	return simpsock.Attach(near, near)
}

// run plays until the link closes. The referee passes on only messages that it
// has checked.
func (in *inspector) run(first bool) {
	defer in.link.Close()
	in.send(game.Message{Kind: game.Ready})
	for {
		line, err := in.link.ReceiveMessage(context.Background())
		if err != nil {
			return
		}
		m, _ := game.ParseMessage(line)
		switch m.Kind {
		case game.Attack:
			in.defend(m.Cell)
		case game.Answer:
			in.upper.Record(in.target, m.Reply)
		}
		switch {
		case in.upper.Beaten() || in.lower.Beaten():
			in.upper, in.lower = rules.Chart{}, rules.Chart{}
			first = !first
			in.send(game.Message{Kind: game.Ready})
		case m.Kind == game.Attack || (m.Kind == game.Ready && first):
			in.target = in.player.Aim(&in.upper)
			in.send(game.Message{Kind: game.Attack, Cell: in.target})
		}
	}
}

func (in *inspector) defend(at rules.Cell) {
	for reply := rules.Miss; reply <= rules.Done; reply++ {
		if in.lower.Record(at, reply) {
			in.send(game.Message{Kind: game.Answer, Reply: reply})
			return
		}
	}
}

// send leaves a failure to show at the next receive.
func (in *inspector) send(m game.Message) { in.link.SendMessage(m.String()) }
