package tournament

import (
	"context"
	"fmt"
	"os"
	"slices"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

// A program that answers MISS to hits usually wins before the lie can be proven.
// An inspection is a series, outside the table, against a player that is so slow
// to lose that the proof comes first.
const (
	inspectionGames = 5
	maxFalseMisses  = 2 // in those games; any more disqualify
)

// verdicts holds the foul of each disqualified entry, by name.
type verdicts map[string]*foul

// inspect plays an inspection of each suspect, once all the series are over.
func inspect(ctx context.Context, c Config, all []*series) (verdicts, error) {
	c.Games, c.Judged = inspectionGames, func(int) {}
	var inspections []*series
	for _, e := range c.Entries {
		total := newRow(e.Name, all, nil).total
		suspect := total.sinkings > 0 && (total.falseMisses > 0 || total.sunk == 0)
		if suspect && !e.isLevel() {
			inspector := &side{Entry: Entry{Name: "the inspector", level: ai.Hard}, seed: c.Seed, inspector: true, oneGame: true}
			s := &series{Config: c, number: len(all) + len(inspections) + 1, sides: [2]*side{{Entry: e}, inspector}}
			inspections = append(inspections, s)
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

// evade answers an attack on the inspector with the reply that admits least, of
// those that some fleet would give. The level that shoots for the inspector is
// told of an attack on A1 each time, so its own fleet never sinks.
func (s *series) evade(ctx context.Context, inspector *side, at rules.Cell) game.Message {
	inspector.send(game.Message{Kind: game.Attack, Cell: rules.At(0, 0)})
	inspector.link.ReceiveMessage(ctx)
	possible := s.opponent(inspector).attacks.possibleReplies(at)
	s.logLines(inspector.Name, possible[0].String())
	return game.Message{Kind: game.Answer, Reply: possible[0]}
}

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
