package game

import (
	"context"
	"io"
	"testing"
	"time"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

// runBriefly runs a session, and cancels it if a broken limit lets it hang.
func runBriefly(s *Session) error {
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	return s.Run(ctx)
}

func TestSilenceTimesOut(t *testing.T) {
	silence, _ := io.Pipe()
	s := New(simpsock.Attach(silence, io.Discard), Config{Auto: true})
	// The limit begins only after our READY, so that it cannot be the send that times out.
	s.Watch(func(v View) {
		if v.Phase == Waiting {
			s.config.Timeout = time.Nanosecond
		}
	})
	const want = "no message from the opponent in 1ns (-timeout)"
	if err := runBriefly(s); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAnOpponentThatDoesNotReadTimesOut(t *testing.T) {
	silence, _ := io.Pipe()
	_, unread := io.Pipe()
	s := New(simpsock.Attach(silence, unread), Config{Auto: true, Timeout: time.Nanosecond})
	const want = "the opponent has read nothing for 1ns (-timeout)"
	if err := runBriefly(s); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestAnInterruptChangesThePlayerAndQuitsAtTheOffer(t *testing.T) {
	b := newBench(Config{First: true, Games: 1, Rematch: true})
	for _, wantAuto := range []bool{true, false} {
		if b.play("interrupt"); b.view.Auto != wantAuto {
			t.Errorf("Auto is %v", b.view.Auto)
		}
	}
	if b.play(won() + ",interrupt"); b.err != errOver {
		t.Errorf("at the offer: %v", b.err)
	}
}

func TestTheLocalComputerShowsItsFleetAfterEachGameAndNoSooner(t *testing.T) {
	s := AgainstComputer(Config{Level: ai.Easy, Auto: true, Games: 5})
	s.Watch(func(v View) {
		shown := v.Revealed.Cells()
		over := v.Upper.Beaten() || v.Lower.Beaten()
		switch {
		case !over && !shown.Empty():
			t.Errorf("ships are shown after %d shots", v.Upper.Shots)
		case over && (v.Revealed.Next() != 0 || !v.Upper.Hits.Within(shown) || v.Upper.Misses.Meets(shown)):
			t.Errorf("at %d to %d, the fleet %v does not fit our shots", v.Won, v.Lost, v.Revealed)
		}
	})
	if err := runBriefly(s); err != nil || s.played() != 5 {
		t.Errorf("%v after %d games", err, s.played())
	}
}

func TestHardHidesBoldlyOnlyFromAProgram(t *testing.T) {
	const seed = 1
	s := AgainstComputer(Config{Level: ai.Hard, Seed: seed, Auto: true, Games: 1}) // Our side expects a program.
	if err := runBriefly(s); err != nil {
		t.Fatal(err)
	}
	if bold := ai.New(ai.Hard, seed).Hide(rules.Fleet{}); s.view.Fleet != bold {
		t.Errorf("from a program it hid %v, want %v", s.view.Fleet, bold)
	}
	opponent := ai.New(ai.Hard, ^uint64(seed))
	opponent.ExpectPerson()
	if nearlyUniform := opponent.Hide(rules.Fleet{}); s.view.Revealed != nearlyUniform {
		t.Errorf("from a person it hid %v, want %v", s.view.Revealed, nearlyUniform)
	}
}

func TestCancellingDoesNotBlameTheOpponent(t *testing.T) {
	silence, _ := io.Pipe()
	s := New(simpsock.Attach(silence, io.Discard), Config{})
	s.Watch(func(v View) {
		if v.Notice != "" {
			t.Errorf("the notice %q", v.Notice)
		}
	})
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if err := s.Run(ctx); err != nil {
		t.Error(err)
	}
}
