package check

import (
	"context"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

const atRandom player.Level = 0

// playsAt puts three of our levels behind EASY, MEDIUM and HARD.
func playsAt(seed uint64, easy, medium, hard player.Level) flaw {
	levels := map[player.Level]player.Level{player.Easy: easy, player.Medium: medium, player.Hard: hard}
	rng := rand.New(rand.NewPCG(seed, 2))
	return func(h *fakeHost) {
		random := h.Choose
		h.Choose = func(c talk) rules.Move {
			if levels[c.Level] == atRandom {
				return random(c)
			}
			m, _ := engine.Choose(context.Background(), c.Game.Position, levels[c.Level], rng)
			return m
		}
	}
}

var ratingLine = regexp.MustCompile(`(?m)^(?:EASY|MEDIUM|HARD) +(?:like a random mover|\w+ our level (\d)): won \d+ of \d+ `)

// levels returns the level that each line of a rating names.
func (o outcome) levels(t testing.TB) (levels []player.Level) {
	for _, match := range ratingLine.FindAllStringSubmatch(o.text, -1) {
		n, _ := strconv.Atoi(match[1])
		levels = append(levels, player.Level(n))
	}
	if len(levels) != 3 {
		t.Fatalf("want three ratings, and got:\n%s", o.text)
	}
	return levels
}

var withGames = Config{Command: "server", Games: 10}

func TestLevelsAreRatedInOrder(t *testing.T) {
	onlyComputes(t)
	o := check(t, playsAt(1, 1, 4, 7), withGames)
	if l := o.levels(t); l[0] == atRandom || l[0] >= l[1] || l[1] >= l[2] || o.err != nil {
		t.Errorf("got %v:\n%s", o.err, o.text)
	}
}

func TestARandomMoverIsCalledThat(t *testing.T) {
	onlyComputes(t)
	o := check(t, playsAt(1, 1, atRandom, atRandom), withGames)
	o.wantText(t, "EASY like our level", "MEDIUM like a random mover: won 0 of 10", "HARD like a random mover: won 0 of 10")
}

func TestALevelThatCannotBePlayedIsNotRated(t *testing.T) {
	o := check(t, flaws["refuses MEDIUM"].flaw, Config{Command: "server", Games: 1})
	o.want(t, failed, rowLevels)
	o.wantText(t, "MEDIUM not rated", "HARD below our level 4: won 0 of 1")
}

func TestRatingNeedsNoColumnHNorOurSides(t *testing.T) {
	onlyComputes(t)
	o := check(t, all(flaws["has no column H"].flaw, mirrorsWhite, mirrorsBlack), withGames)
	o.want(t, failed, rowWhiteSides, rowBlackSides)
	o.wantText(t, "HARD like a random mover: won 0 of 10")
}

// BenchmarkRating gives the figures in docs/check.md.
func BenchmarkRating(b *testing.B) {
	var inOrder, withinOne, random int
	for seed := range uint64(b.N) {
		l := checkWith(context.Background(), b, flawed(seed, playsAt(seed, 1, 4, 7)), withGames).levels(b)
		if l[0] < l[1] && l[1] < l[2] {
			inOrder++
		}
		for i, truth := range []player.Level{1, 4, 7} {
			if l[i] != atRandom && max(l[i], truth)-min(l[i], truth) <= 1 {
				withinOne++
			}
		}
		for _, level := range checkWith(context.Background(), b, flawed(seed, all()), withGames).levels(b) {
			if level == atRandom {
				random++
			}
		}
	}
	b.Logf("%d of %d in order; of %d ratings, %d within one level; of as many random movers, %d called that",
		inOrder, b.N, 3*b.N, withinOne, random)
}
