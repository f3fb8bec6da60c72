package check

import (
	"cmp"
	"fmt"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// A win suggests that the server is margin levels above its opponent, and a loss as many below. Its level
// is the mean, like a performance rating in chess. Each of our levels wins four games in five against the next below.
const margin = 2

// eagerness parts random movers, who in ten games capture up to three times as often as
// chance would have it, from our level 1, which does so over ten times as often.
const eagerness = 5

// A rating gathers the games against one of the server's levels.
type rating struct {
	games, wins     int
	lowest, highest player.Level // of ours that it has met
	sum             int          // of the levels that its games suggest

	// captures counts the server's, and byChance those that a random mover would make, in thousandths.
	captures, byChance int
}

func (c *checker) rateLevels() {
	for _, level := range []player.Level{player.Easy, player.Medium, player.Hard} {
		c.ratings = append(c.ratings, fmt.Sprintf("%-9s  %s", level, c.rate(level)))
	}
}

// rate plays each game at whichever of our levels the server's is most like so far,
// since an even game tells most. A game that a fault breaks off does not count.
func (c *checker) rate(level player.Level) string {
	r := new(rating)
	game := &script{row: rowLevels, after: rowPassword, steps: []step{{started, "HUMAN-AI " + level.String()}, {do: r.play}}}
	if c.obstacle(game) == nil {
		fmt.Fprintf(c.Progress, "playing %d games at %v\n", c.Games, level)
	}
	var err error
	for faults := 0; r.games < c.Games && faults < attempts; {
		if _, err = c.perform(game); err != nil {
			faults++
		}
	}
	if r.games == 0 {
		return "not rated: " + err.Error()
	}
	return r.String()
}

func (r *rating) play(d *dialogue, _ string) error {
	ours := r.level()
	if err := d.playUntil(rules.Position.Lost, atLevel(ours)); err != nil {
		return err
	}
	winner, _ := d.position().Winner()
	r.add(ours, winner == rules.Black)
	for ply := 1; ply < len(d.moves); ply += 2 {
		before, _ := d.mirrored.replay(d.moves[:ply])
		after, _ := d.mirrored.replay(d.moves[:ply+1])
		r.captures += after.Captures() - before.Captures()
		r.byChance += 1000 * len(before.Steps(nil, before.Foe)) / len(before.Moves())
	}
	return nil
}

// add counts a game against one of our levels.
func (r *rating) add(ours player.Level, hasWon bool) {
	r.games++
	r.lowest, r.highest = min(cmp.Or(r.lowest, ours), ours), max(r.highest, ours)
	if hasWon {
		r.wins++
		r.sum += int(ours) + margin
	} else {
		r.sum += int(ours) - margin
	}
}

// level returns the one of ours that the server's is most like so far.
func (r *rating) level() player.Level {
	if r.games == 0 {
		return player.Medium
	}
	mean := (r.sum + r.games/2) / r.games
	return player.Level(min(max(mean, int(player.Easy)), int(strongest)))
}

func (r *rating) String() string {
	level := r.level()
	like := fmt.Sprintf("like our level %d", level)
	switch {
	case level == player.Easy && r.lowest == player.Easy && 1000*r.captures < eagerness*r.byChance:
		like = "like a random mover"
	case r.wins == 0:
		like = fmt.Sprintf("below our level %d", r.lowest)
	case r.wins == r.games:
		like = fmt.Sprintf("above our level %d", r.highest)
	}
	return fmt.Sprintf("%s: won %d of %d against our levels %d to %d", like, r.wins, r.games, r.lowest, r.highest)
}
