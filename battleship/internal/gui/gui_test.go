package gui

import (
	"context"
	"reflect"
	"strings"
	"testing"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// A tab stands in for the browser, and misses no state.
type tab struct {
	*testing.T
	messages chan string
	states   chan state
	state
}

func (t *tab) Messages() <-chan string { return t.messages }
func (t *tab) Show(s any)              { t.states <- s.(state) }

func open(t *testing.T, opponent *simpsock.Conn, games int) (*tab, *game.Session) {
	page := &tab{T: t, messages: make(chan string), states: make(chan state, 1000)}
	session := game.New(opponent, game.Config{First: true, Games: games, Rematch: true})
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	go Run(ctx, page, session, 1)
	page.next()
	return page, session
}

func (t *tab) next() {
	t.Helper()
	select {
	case t.state = <-t.states:
	case <-time.After(time.Minute):
		t.Fatalf("nothing follows %+v", t.state)
	}
}

func (t *tab) ask(message string) {
	t.Helper()
	t.messages <- message
	t.next()
}

// await follows the states until one is in any of the phases.
func (t *tab) await(phases string) {
	t.Helper()
	for !strings.Contains(phases, t.Phase) {
		t.next()
	}
}

func TestTheDraftBecomesTheFleet(t *testing.T) {
	page, session := open(t, game.Computer(ai.Easy, 1, false), 1)
	session.Do("A1 across") // as the terminal would
	page.next()
	page.ask("shuffle")
	if five := page.Lower.Ships[0]; five.Loose || *five.Berth != (berth{}) || !page.Lower.Ships[1].Loose {
		t.Fatalf("only the 5-ship should be fixed, at A1: %+v", page.Lower.Ships)
	}
	drafted := page.Lower.Ships
	for message, want := range map[string]string{
		"move 5 J1 across":  "already placed",
		"move 4 A2 down":    "cross the 5-ship",
		"move 4 J10 across": "off the grid",
		"move 9 C1 down":    "not a ship",
		"move":              "not a ship",
	} {
		if page.ask(message); !strings.Contains(page.Notice, want) || !reflect.DeepEqual(page.Lower.Ships, drafted) {
			t.Errorf("%s moved a ship, or its notice %q lacks %q", message, page.Notice, want)
		}
	}
	for page.messages <- "ready"; page.Phase != "aiming"; {
		page.next()
		for i, s := range page.Lower.Ships {
			if *s.Berth != *drafted[i].Berth {
				t.Errorf("while %s, the %v drafted at %v is at %v", page.Phase, s.Length, drafted[i].Berth, s.Berth)
			}
		}
	}
}

func TestASeriesKeepsItsResultAndShowsNothingUnearned(t *testing.T) {
	page, _ := open(t, game.Computer(ai.Easy, 1, false), 2)
	page.ask("ready")
	for page.await("aiming"); page.Phase == "aiming"; page.await("aiming over") {
		best := 0
		for c, odds := range page.Odds {
			if odds > page.Odds[best] {
				best = c
			}
		}
		for _, s := range page.Upper.Ships {
			if s.Berth != nil && !s.Sunk {
				t.Fatalf("the page was told where the %v floats", s.Length)
			}
		}
		page.ask(rules.Cell(best).String())
	}
	if page.next(); page.Phase != "over" || page.Won+page.Lost != 1 {
		t.Fatalf("the result gave way to %q, at %d to %d", page.Phase, page.Won, page.Lost)
	}
	if page.ask("next"); page.Phase != "placing" || page.Upper.Shots != 0 {
		t.Fatalf("the next game is %q after %d shots", page.Phase, page.Upper.Shots)
	}
	page.ask("computer")
	page.await("offering")
	if page.ask("human"); page.Auto || page.Won+page.Lost != 2 {
		t.Errorf("auto: %v, at %d to %d", page.Auto, page.Won, page.Lost)
	}
}

func TestAWreckIsDrawnOnlyWhereItMustLie(t *testing.T) {
	var chart rules.Chart
	shoot := func(col int, reply rules.Reply) {
		if !chart.Record(rules.At(0, col), reply) {
			t.Fatalf("%v in column %d is impossible", reply, col)
		}
	}
	shoot(2, rules.Hit)
	shoot(4, rules.Hit)
	shoot(3, rules.Sunk(2))
	if known := wrecks(&chart); known != (rules.Fleet{}) {
		t.Errorf("the 2-ship may lie on either side, but is drawn from %v", known[2].First())
	}
	shoot(5, rules.Hit)
	shoot(6, rules.Sunk(3))
	if known := wrecks(&chart); known[2].First() != rules.At(0, 2) || known[3].First() != rules.At(0, 4) {
		t.Errorf("the wrecks are drawn from %v and %v, not A3 and A5", known[2].First(), known[3].First())
	}
}

func TestAFailureIsTheLastState(t *testing.T) {
	page, _ := open(t, simpsock.Attach(strings.NewReader("HIT\n"), new(strings.Builder)), 1)
	page.await("closed")
	if page.next(); !strings.Contains(page.Notice, "HIT out of turn") {
		t.Errorf("the notice is %q", page.Notice)
	}
}
