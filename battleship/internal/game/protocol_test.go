package game

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// A bench steps a person's session by hand, so that events come in a known order.
type bench struct {
	*Session
	sent  strings.Builder
	views []View
	err   error // that ended the session
}

func newBench(config Config) *bench {
	b := new(bench)
	config.Level = ai.Easy
	b.Session = New(simpsock.Attach(strings.NewReader(""), &b.sent), config)
	b.Watch(func(v View) { b.views = append(b.views, v) })
	b.newGame()
	return b
}

var linkErrors = map[string]error{"EOF": io.EOF, "RESET": syscall.ECONNRESET, "EIO": syscall.EIO}

// play takes events parted by commas: "<LINE" from the opponent, a command,
// or one of linkErrors.
func (b *bench) play(events string) {
	for _, event := range strings.Split(events, ",") {
		text, heard := strings.CutPrefix(event, "<")
		switch {
		case b.err != nil:
			b.err = fmt.Errorf("ended before %q: %v", event, b.err)
			return
		case heard:
			b.err = b.hear(line{text: text})
		case linkErrors[event] != nil:
			b.err = b.hear(line{err: linkErrors[event]})
		default:
			b.err = b.obey(event)
		}
	}
}

// Four touching ships in the top left corner.
const (
	placed  = "a1 h,b1 h,c1 h,d1 h"
	started = placed + ",<READY"
)

// won is a whole game in which we attack first and sink the same fleet.
func won() string {
	events := started
	for row, length := range []int{5, 4, 3, 2} {
		for col := range length {
			reply := "HIT,<ATTACK J0"
			if col == length-1 {
				reply = fmt.Sprintf("SUNK %d,<ATTACK J0", length)
			}
			events += fmt.Sprintf(",%v,<%s", rules.At(row, col), reply)
		}
	}
	return strings.TrimSuffix(events, "SUNK 2,<ATTACK J0") + "DONE"
}

func TestProtocol(t *testing.T) {
	first, second := Config{First: true, Games: 1}, Config{Games: 1}
	twice, offered := Config{First: true, Games: 2}, Config{First: true, Games: 1, Rematch: true}
	junk := func(n int) string { return strings.Repeat(",<hello", n) }
	for _, c := range []struct {
		name   string
		config Config
		events string
		sent   string // how the messages sent end
		ends   string // part of the error, or "" if the session goes on
	}{
		{"READY is sent unasked", first, placed, "READY", ""},
		{"no attack before both are ready", first, placed + ",a1", "READY", ""},
		{"their READY may come first", first, "<READY," + placed + ",h10", "READY,ATTACK H0", ""},
		{"any case and spacing", second, placed + ",< ready ,<\t,<attack \t a10", "READY,MISS", ""},
		{"turns alternate after a hit", first, started + ",a1,<HIT,a2", "READY,ATTACK A1", ""},
		{"SUNK is sent alone and once", second, started + ",<ATTACK D1,j1,<MISS,<ATTACK D2,j2,<MISS,<ATTACK D2",
			"HIT,ATTACK J1,SUNK 2,ATTACK J2,HIT", ""},
		{"a repeat does no damage", second, started + ",<ATTACK D1,j1,<MISS,<ATTACK D1", "HIT,ATTACK J1,HIT", ""},
		{"our repeat costs no turn", first, started + ",a1,<MISS,<ATTACK J1,a1,a2", "ATTACK A1,MISS,ATTACK A2", ""},
		{"undo frees the last ship", second, "a1 h,b1 h,undo,j1 h,c1 h,d1 h,<READY,<ATTACK B1,a1,<MISS,<ATTACK J4",
			"READY,MISS,ATTACK A1,HIT", ""},
		{"undo may follow READY", first, started + ",undo,j1 h,a1,<MISS,<ATTACK D1,a2,<MISS,<ATTACK J1",
			"READY,ATTACK A1,MISS,ATTACK A2,HIT", ""},
		{"undo cannot follow our shot", first, started + ",a1,<MISS,<ATTACK J1,undo,a2,<MISS,<ATTACK D1", "ATTACK A2,HIT", ""},
		{"undo cannot follow theirs", second, started + ",<ATTACK J1,undo,a1,<MISS,<ATTACK D1", "ATTACK A1,HIT", ""},

		{"nine strays at a time", second, started + junk(9) + ",<ATTACK A1" + junk(9), "READY,HIT", ""},
		{"ten strays", second, started + junk(10), "READY", "10 lines in a row"},
		{"near misses are strays", second, started + ",<ATTACK K1,<ATTACK,<SUNK 6,<SUNK,<HIT A1", "READY", ""},

		{"READY twice", first, started + ",<READY", "READY", "READY out of turn"},
		{"an attack before our READY", second, "<READY,<ATTACK A1", "", "ATTACK A1 out of turn, before our READY"},
		{"an attack before theirs", second, placed + ",<ATTACK A1", "READY", "instead of READY"},
		{"a reply to nothing", second, started + ",<MISS", "READY", "MISS out of turn"},
		{"HIT and then SUNK", first, started + ",a1,<HIT,<SUNK 2", "ATTACK A1", "SUNK 2 out of turn"},
		{"two attacks", second, started + ",<ATTACK A1,<ATTACK A2", "READY,HIT", "ATTACK A2 out of turn"},
		{"both attack", first, started + ",a1,<ATTACK A1", "ATTACK A1", "-first and the other -second"},
		{"both would attack", first, started + ",<ATTACK A1", "READY", "-first and the other -second"},
		{"an attack during an undo", first, started + ",undo,<ATTACK A1", "READY", "-first and the other -second"},
		{"a lie", first, started + ",a1,<DONE", "ATTACK A1", "answered A1 with DONE, but no fleet fits"},

		{"gone before the start", first, "EOF", "", "left before the first shot"},
		{"gone at our first shot", first, started + ",a1,EOF", "ATTACK A1", "use -second"},
		{"gone in mid-game", first, started + ",a1,<MISS,EOF", "ATTACK A1", "left in the middle"},
		{"a reset between games", twice, won() + ",RESET", "ATTACK D2", errOver.Error()},
		{"a failed link is named", twice, won() + ",EIO", "ATTACK D2", "failed: input/output error"},
		{"one game", first, won(), "ATTACK D2", errOver.Error()},
		{"the first attack alternates", twice, won() + "," + started + ",<ATTACK A1", "ATTACK D2,READY,HIT", ""},
		{"gone between games", twice, won() + "," + started + ",EOF", "ATTACK D2,READY", errOver.Error()},
		{"a rematch", offered, won() + ",<READY,a1,yes," + placed + ",<ATTACK J1", "ATTACK D2,READY,MISS", ""},
		{"asking for a rematch sends READY", offered, won() + ",yes", "ATTACK D2,READY", ""},
		{"accepting one does not", offered, won() + ",<READY,yes,a1 h", "ATTACK D2", ""},
		{"an early attack waits", offered, won() + ",yes,<READY,<ATTACK D1,a1 h,b1 h,c1 h", "ATTACK D2,READY", ""},
		{"and is then answered", offered, won() + ",yes,<READY,<ATTACK D1," + placed + ",a1", "READY,HIT,ATTACK A1", ""},
		{"two early attacks", offered, won() + ",yes,<READY,<ATTACK D1,<ATTACK D2", "READY", "ATTACK D2 out of turn"},
		{"no rematch", offered, won() + ",no", "ATTACK D2", errOver.Error()},
		{"gone at the offer", offered, won() + ",EOF", "ATTACK D2", errOver.Error()},
	} {
		b := newBench(c.config)
		b.play(c.events)
		sent := strings.Join(strings.Split(strings.TrimSpace(b.sent.String()), "\n"), ",")
		if !strings.HasSuffix(sent, c.sent) || (c.sent == "" && sent != "") || strings.Contains(sent, "READY,READY") {
			t.Errorf("%s: sent %s, want it to end with %s", c.name, sent, c.sent)
		}
		got := fmt.Sprint(b.err)
		if (b.err == nil) != (c.ends == "") || !strings.Contains(got, c.ends) || strings.Contains(got, "ended before") {
			t.Errorf("%s: ends with %v, want %q", c.name, b.err, c.ends)
		}
	}
}

func TestTheHintAtTheOrderComesOnceAndOnlyWhileItIsInDoubt(t *testing.T) {
	for _, c := range []struct {
		name   string
		config Config
		events string
		want   time.Duration // until the session acts by itself; 0 is never
	}{
		{"before the first shot", Config{}, started, 30 * time.Second},
		{"after a shot", Config{First: true}, started + ",a1,<MISS", 0},
		{"in the second game", Config{First: true}, won() + "," + started, 0},
		{"with a shorter timeout", Config{Timeout: time.Second}, started, time.Second},
	} {
		b := newBench(c.config)
		b.play(c.events)
		if delay, _ := b.scheduled(); delay != c.want || b.view.Phase != Defending {
			t.Errorf("%s: acts after %v in phase %d, want %v", c.name, delay, b.view.Phase, c.want)
		}
	}

	b := newBench(Config{})
	b.play(started)
	_, hint := b.scheduled()
	if err := hint(); err != nil || !strings.Contains(b.views[len(b.views)-1].Notice, "-first") {
		t.Errorf("the hint is %q, with the error %v", b.views[len(b.views)-1].Notice, err)
	}
	if _, again := b.scheduled(); again != nil {
		t.Error("the hint would come again")
	}
}

func TestAWishForARematchIsShownUntilTheNextGame(t *testing.T) {
	b := newBench(Config{First: true, Games: 1, Rematch: true})
	for _, step := range []struct {
		events string
		wanted bool
	}{{won(), false}, {"<READY", true}, {"<hello", true}, {"yes", false}} {
		b.play(step.events)
		if got := b.views[len(b.views)-1].RematchWanted; got != step.wanted {
			t.Errorf("after %.20s, RematchWanted is %v", step.events, got)
		}
	}
}

func TestTheLocalComputersReadyIsNoWishForARematch(t *testing.T) {
	b := newBench(Config{First: true, Games: 1, Rematch: true})
	fleets := make(chan rules.Fleet)
	close(fleets)
	b.opponentFleets = fleets
	b.newGame()
	b.play(won() + ",<READY")
	if b.err != nil || b.view.RematchWanted {
		t.Errorf("RematchWanted is %v, with the error %v", b.view.RematchWanted, b.err)
	}
}

func TestAGameIsLearntFromWithoutItsRepeatedShots(t *testing.T) {
	b := newBench(Config{First: true, Games: 1, Rematch: true})
	_, before := b.view.Advice()
	b.play(won())
	if want := []rules.Cell{rules.At(9, 9)}; !slices.Equal(b.incoming, want) {
		t.Errorf("the opponent's shots are %v, want %v", b.incoming, want)
	}
	b.play("yes")
	_, after := b.view.Advice()
	if a1 := rules.At(0, 0); after[a1] <= before[a1] {
		t.Errorf("a ship was found on A1, but its odds went from %d to %d", before[a1], after[a1])
	}
}

func TestAnEarlyAttackIsNotShown(t *testing.T) {
	b := newBench(Config{First: true, Games: 1, Rematch: true})
	b.play(won() + ",yes,<READY,<ATTACK D1")
	if v := b.views[len(b.views)-1]; v.Begun() || v.Notice == "" || strings.Contains(v.Notice, "D1") {
		t.Errorf("%d shots are shown, with the notice %q", v.Lower.Shots, v.Notice)
	}
}

func TestALateFirstReplyIsExplainedInARematch(t *testing.T) {
	b := newBench(Config{Games: 1, Rematch: true})
	b.play(strings.Replace(won(), started, started+",<ATTACK J0", 1) + ",<READY,yes," + placed + ",a1")
	if notice := b.views[len(b.views)-1].Notice; !strings.Contains(notice, "placing") {
		t.Errorf("the notice is %q", notice)
	}
}

func TestTheComputerLeavesAResultOnShow(t *testing.T) {
	b := newBench(Config{First: true, Games: 2, Pace: time.Second, ResultPause: time.Minute})
	b.play(won() + ",auto")
	if delay, _ := b.scheduled(); delay != time.Minute+time.Second {
		t.Errorf("the next game starts after %v", delay)
	}
}

func TestAReviewIsOfThePersonsShotsInTheLastGame(t *testing.T) {
	b := newBench(Config{First: true, Games: 3})
	before, after, _ := strings.Cut(won(), ",A2")
	b.play(before + ",auto")
	b.fire(rules.At(0, 1)) // The computer's shot is answered only after the person has taken over.
	b.play("human" + after + "," + started + ",<ATTACK J0,j0,<MISS")
	if r := b.view.Review; r.Shots != 13 || r.Hits != 13 || r.LeftOut != 1 {
		t.Errorf("got %q", r.Summary())
	}
}
