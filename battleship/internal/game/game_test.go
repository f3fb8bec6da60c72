package game

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"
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

// play takes events parted by commas: "<LINE" from the opponent, "EOF", or a command.
func (b *bench) play(events string) {
	for _, event := range strings.Split(events, ",") {
		switch text, heard := strings.CutPrefix(event, "<"); {
		case b.err != nil:
			b.err = fmt.Errorf("ended before %q: %v", event, b.err)
			return
		case heard:
			b.err = b.hear(line{text: text})
		case event == "EOF":
			b.err = b.hear(line{err: io.EOF})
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
		{"a lie", first, started + ",a1,<DONE", "ATTACK A1", "answered A1 with DONE, but no fleet fits"},

		{"gone before the start", first, "EOF", "", "left before the first shot"},
		{"gone at our first shot", first, started + ",a1,EOF", "ATTACK A1", "use -second"},
		{"gone in mid-game", first, started + ",a1,<MISS,EOF", "ATTACK A1", "left in the middle"},
		{"one game", first, won(), "ATTACK D2", errOver.Error()},
		{"the first attack alternates", twice, won() + "," + started + ",<ATTACK A1", "ATTACK D2,READY,HIT", ""},
		{"gone between games", twice, won() + "," + started + ",EOF", "ATTACK D2,READY", errOver.Error()},
		{"a rematch", offered, won() + ",<READY,a1,yes," + placed + ",<ATTACK J1", "ATTACK D2,READY,MISS", ""},
		{"no rematch", offered, won() + ",no", "ATTACK D2", errOver.Error()},
		{"gone at the offer", offered, won() + ",EOF", "ATTACK D2", errOver.Error()},
	} {
		b := newBench(c.config)
		b.play(c.events)
		sent := strings.Join(strings.Split(strings.TrimSpace(b.sent.String()), "\n"), ",")
		if !strings.HasSuffix(sent, c.sent) || c.sent == "" && sent != "" {
			t.Errorf("%s: sent %s, want it to end with %s", c.name, sent, c.sent)
		}
		if got := fmt.Sprint(b.err); (b.err == nil) != (c.ends == "") || !strings.Contains(got, c.ends) || strings.Contains(got, "ended before") {
			t.Errorf("%s: ends with %v, want %q", c.name, b.err, c.ends)
		}
	}
}

// running starts a session against a mock, which is the link returned.
func running(t *testing.T, config Config, prepare func(*Session)) (mock *simpsock.Conn, result <-chan error) {
	fromMock, toSession := io.Pipe()
	fromSession, toMock := io.Pipe()
	s := New(simpsock.Attach(fromMock, toMock), config)
	prepare(s)
	done := make(chan error, 1)
	go func() { done <- s.Run(context.Background()) }()
	mock = simpsock.Attach(fromSession, toSession)
	t.Cleanup(func() { mock.Close() })
	return mock, done
}

func TestSilenceTimesOut(t *testing.T) {
	_, result := running(t, Config{Auto: true, Timeout: 50 * time.Millisecond}, func(*Session) {})
	if err := <-result; err == nil || !strings.Contains(err.Error(), "50ms") {
		t.Errorf("got %v", err)
	}
}

func TestAnOpponentThatDoesNotReadTimesOut(t *testing.T) {
	silence, _ := io.Pipe()
	_, unread := io.Pipe()
	err := New(simpsock.Attach(silence, unread), Config{Auto: true, Timeout: time.Millisecond}).Run(context.Background())
	if err == nil || !strings.Contains(err.Error(), "1ms") {
		t.Errorf("got %v", err)
	}
}

func TestIfBothWaitThereIsAHintAndTheGameGoesOn(t *testing.T) {
	notices := make(chan string, 9)
	mock, _ := running(t, Config{Auto: true}, func(s *Session) {
		s.patience = time.Millisecond
		s.Watch(func(v View) {
			if v.Notice != "" {
				notices <- v.Notice
			}
		})
	})
	mock.SendMessage("READY")
	if notice := <-notices; !strings.Contains(notice, "-first") {
		t.Errorf("the hint is %q", notice)
	}
	mock.SendMessage("ATTACK A1")
	mock.ReceiveMessage(context.Background())
	if reply, _ := mock.ReceiveMessage(context.Background()); reply != "HIT" && reply != "MISS" {
		t.Errorf("the reply is %q", reply)
	}
}

func TestInterruptsStopComputerPlayAndQuitAtTheOffer(t *testing.T) {
	interrupts := make(chan os.Signal, 1)
	s := New(Computer(ai.Easy, 1, false), Config{Level: ai.Easy, Auto: true, First: true, Games: 1, Rematch: true, Interrupts: interrupts})
	var asked []int
	s.Watch(func(v View) {
		if v.Asks() {
			asked = append(asked, v.Upper.Shots)
		}
		if v.Asks() || v.Phase == Aiming && v.Upper.Shots == 5 && v.Notice == "" {
			interrupts <- os.Interrupt
		}
	})
	if err := s.Run(context.Background()); err != nil || len(asked) != 2 || asked[0] != 5 || s.played() != 1 {
		t.Errorf("%v after %d games, with the person asked at shots %v", err, s.played(), asked)
	}
}

func printable(text string) bool {
	return len(text) <= 200 && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
}

// Whatever an opponent sends, and however it is split, the computer sends the
// same well-formed messages, never repeats a shot, and shows only short text.
func FuzzOpponent(f *testing.F) {
	f.Add("READY\nATTACK A1\nHIT\nATTACK A1\nMISS\n")
	f.Add("ready\r\x00attack  j10\rmiss\x00\x00\x1b[2J\r\nATTACK B\x7fC2\r\nSUNK 2")
	f.Add("READY\n" + strings.Repeat("\"", 2000) + "\nDONE\n")
	f.Fuzz(func(t *testing.T, input string) {
		converse := func(r io.Reader) string {
			var sent, shown strings.Builder
			link := simpsock.Attach(r, &sent)
			s := New(link, Config{Level: ai.Easy, Auto: true})
			s.Watch(func(v View) {
				if fmt.Fprintln(&shown, v.Notice); !printable(v.Notice) {
					t.Errorf("the notice %q", v.Notice)
				}
			})
			var err error
			for s.newGame(); err == nil; { // Run, but on one goroutine
				if s.view.ourMove() {
					_, act := s.due()
					err = act()
				} else {
					text, failure := link.ReceiveMessage(context.Background())
					err = s.hear(line{text, failure})
				}
			}
			if link.Close(); !printable(err.Error()) {
				t.Errorf("the error %q", err)
			}
			if upper := s.view.Upper; upper.Pegs().Count() != upper.Shots {
				t.Errorf("%d pegs for %d shots", upper.Pegs().Count(), upper.Shots)
			}
			if strings.Contains(input, "\xff") {
				return fmt.Sprint(&shown, err) // telnet answers are mixed with the messages
			}
			for _, text := range strings.FieldsFunc(sent.String(), func(r rune) bool { return r == '\r' || r == '\n' }) {
				if m, ok := ParseMessage(text); !ok || m.String() != text {
					t.Errorf("sent %q", text)
				}
			}
			return fmt.Sprint(&shown, err, &sent)
		}
		if whole, split := converse(strings.NewReader(input)), converse(iotest.OneByteReader(strings.NewReader(input))); whole != split {
			t.Errorf("whole: %q\nsplit: %q", whole, split)
		}
	})
}

// A command either takes effect or is explained, and then changes nothing.
func FuzzCommand(f *testing.F) {
	for _, command := range []string{"a1 across", "B7-B3", "b 10 v", "j0", "a1", "hint", "random", "", "k11 z", "é1 \x1b", "yes", "1"} {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		for _, events := range []string{"<READY,e3 h", started + ",a1,<HIT,<ATTACK A1", started + ",a1"} {
			b := newBench(Config{First: true})
			b.play(events)
			before, sent, views := b.view, b.sent.Len(), len(b.views)
			if b.obey(command) != nil {
				return // it quit
			}
			if len(b.views) == views {
				t.Fatalf("%q brought no view", command)
			}
			after := b.views[len(b.views)-1]
			notice := after.Notice
			after.Notice, after.Auto = "", false
			if changed := after != before || b.sent.Len() > sent; changed == (notice != "") || !printable(notice) {
				t.Errorf("%q: changed is %v, with the notice %q", command, changed, notice)
			}
			cells := 0
			for _, ship := range rules.Ships {
				if !after.Fleet[ship].Empty() {
					cells += int(ship)
				}
			}
			if after.Fleet.Cells().Count() != cells {
				t.Errorf("%q: ships of %d cells lie on %d", command, cells, after.Fleet.Cells().Count())
			}
		}
	})
}
