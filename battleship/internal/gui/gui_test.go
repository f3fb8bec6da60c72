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

// series is the setting of a person who attacks first.
func series(games int) game.Config {
	return game.Config{Level: ai.Easy, Seed: 1, First: true, Games: games, Rematch: true}
}

func open(t *testing.T, session *game.Session) *tab {
	page := &tab{T: t, messages: make(chan string), states: make(chan state, 1000)}
	ctx, stop := context.WithCancel(context.Background())
	t.Cleanup(stop)
	go Run(ctx, page, session, 1)
	page.next()
	return page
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

// ready sends what the page does at Ready.
func (t *tab) ready() {
	for _, ends := range []string{"A1 A5", "B1 B4", "C1 C3", "D1 E1"} {
		t.ask(ends)
	}
}

func TestReadyPlacesTheShipsThatAreLeft(t *testing.T) {
	session := game.AgainstComputer(series(1))
	page := open(t, session)
	session.Do(context.Background(), "J1 across") // The terminal would do this.
	page.next()
	drafted := page.Draft
	if page.ask("shuffle"); reflect.DeepEqual(page.Draft, drafted) {
		t.Error("shuffle kept the draft")
	}
	page.ready()
	page.await("aiming")
	for i, want := range []berth{{Y: 9}, {Y: 1}, {Y: 2}, {Y: 3, Down: true}} {
		if s := page.Lower.Ships[i]; *s.Berth != want {
			t.Errorf("the %v is at %v, want %v", s.Length, *s.Berth, want)
		}
	}
}

// playGame fires at each hint until the game is over, and checks that no ship
// is shown while it floats.
func (t *tab) playGame() {
	t.ready()
	t.await("aiming")
	for t.Phase == "aiming" {
		for _, s := range t.Upper.Ships {
			if s.Berth != nil && !s.Sunk {
				t.Fatalf("the page was told where the %v floats", s.Length)
			}
		}
		t.ask(t.Hint.String())
		t.await("aiming over")
	}
}

func TestASeriesKeepsItsResultAndShowsNothingUnearned(t *testing.T) {
	page := open(t, game.AgainstComputer(series(2)))
	page.playGame()
	page.next()
	page.ask("A1") // Clicks that come too late or too soon change nothing.
	page.ask("rematch")
	if page.Phase != "over" || page.Won+page.Lost != 1 {
		t.Fatalf("the result gave way to %q, at %d to %d, with %q", page.Phase, page.Won, page.Lost, page.Notice)
	}
	page.ask("next")
	if page.Phase != "placing" || page.Upper.Shots != 0 || page.Upper.Ships[0].Berth != nil {
		t.Fatalf("the next game is %q, with the upper grid %+v", page.Phase, page.Upper)
	}
	page.ask("auto")
	page.await("offering")
	page.ask("human")
	if page.Auto || page.Won+page.Lost != 2 {
		t.Errorf("auto: %v, at %d to %d", page.Auto, page.Won, page.Lost)
	}
}

func TestTheResultStaysWhenTheOpponentLeavesASeries(t *testing.T) {
	link := game.Computer(ai.Easy, 1, false)
	page := open(t, game.New(link, series(3)))
	page.playGame()
	result := page.state
	page.next()
	page.ask("next")
	link.Close()
	page.await("closed")
	result.Phase, result.Notice = "closed", "The opponent has left."
	if !reflect.DeepEqual(page.state, result) {
		t.Errorf("the page ends with %+v, want %+v", page.state, result)
	}
}

func TestTheHintIsThePrompts(t *testing.T) {
	page := open(t, game.AgainstComputer(series(1)))
	page.ready()
	for range 12 {
		page.await("aiming")
		page.ask("hint") // The session answers this as it does at the prompt.
		if !strings.HasPrefix(page.Notice, "Try "+page.Hint.String()+":") {
			t.Fatalf("the page suggests %v, and the prompt says %q", page.Hint, page.Notice)
		}
		page.ask(page.Hint.String())
	}
}

func TestAWreckIsDrawnOnlyWhereItMustLie(t *testing.T) {
	for _, c := range []struct{ name, shots, want string }{
		{"on either side", "A3 HIT,A5 HIT,A4 SUNK 2", ""},
		{"one settles another", "A3 HIT,A5 HIT,A4 SUNK 2,A6 HIT,A7 SUNK 3", "A5 A3"},
		{"no other ship fits a hit", "A3 HIT,A5 HIT,A4 SUNK 2,A2 MISS,B3 MISS", "A3"},
	} {
		var v game.View
		for _, shot := range strings.Split(c.shots, ",") {
			at, _ := rules.ParseCell(shot[:2])
			m, _ := game.ParseMessage(shot[2:])
			if !v.Upper.Record(at, m.Reply) {
				t.Fatalf("%s: %s is impossible", c.name, shot)
			}
		}
		var bows []string
		for _, s := range describe(&v).Upper.Ships {
			if s.Berth != nil {
				bows = append(bows, rules.At(s.Berth.Y, s.Berth.X).String())
			}
		}
		if got := strings.Join(bows, " "); got != c.want {
			t.Errorf("%s: wrecks are drawn from %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAFailureIsTheLastState(t *testing.T) {
	link := simpsock.Attach(strings.NewReader("HIT\n"), new(strings.Builder))
	page := open(t, game.New(link, series(1)))
	page.await("closed")
	page.next()
	if !strings.Contains(page.Notice, "HIT out of turn") {
		t.Errorf("the notice is %q", page.Notice)
	}
}

func TestTheComputersResultStaysOnShow(t *testing.T) {
	config := series(2)
	config.Auto = true
	config.ResultPause = time.Hour
	page := open(t, game.AgainstComputer(config))
	page.await("over")
	page.next() // The next game has been set up.
	want := []outcome{{Game: 1, Won: page.Won == 1, Shots: page.Upper.Shots}}
	if page.Phase != "over" || page.Review != nil || !reflect.DeepEqual(page.Outcomes, want) {
		t.Errorf("the page is %q, with the results %v and the review %v", page.Phase, page.Outcomes, page.Review)
	}
	page.ask("human")
	if page.Phase != "over" || page.Auto {
		t.Errorf("after You, the page is %q, and auto is %v", page.Phase, page.Auto)
	}
}
