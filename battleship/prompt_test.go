package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"gridgames/battleship/internal/ai"
	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
	"gridgames/simpsock"
)

func TestACommandOutlivesAPromptThatIsWithdrawn(t *testing.T) {
	var out strings.Builder
	p := newTerminal(&app{stdin: strings.NewReader(""), stdout: &out})
	p.session = game.AgainstComputer(game.Config{Level: ai.Easy})

	withdrawn, withdraw := context.WithCancel(context.Background())
	withdraw()
	p.deliver(withdrawn, "quit")
	p.start(&game.View{Phase: game.Aiming})
	p.session.Run(context.Background())
	p.withdraw()
	if want := "\nYour shot (or auto)> quit\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestPipedShotsSurviveAnOpponentsStrayLines(t *testing.T) {
	const shots = 80 // They fill rows A to H, and all miss.
	host, address := startHost(t, "-first")
	host.say("a1 h\nb1 h\nc1 h\nd1 h\n")
	for at := range rules.Cell(shots) {
		host.say(fmt.Sprintln(at))
	}
	go io.Copy(io.Discard, host.out)

	link, err := simpsock.Setup(context.Background(), address)
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	link.ReceiveMessage(context.Background())
	link.SendMessage("READY")
	for at := range rules.Cell(shots) {
		attack, err := link.ReceiveMessage(context.Background())
		if attack != "ATTACK "+at.String() {
			t.Fatalf("got %q, %v instead of the shot at %v", attack, err, at)
		}
		link.SendMessage("MISS", "ATTACK J1", "ahoy")
		link.ReceiveMessage(context.Background())
	}
}

// The most colour is needed when every cell of both fleets is hit.
func TestAColouredTurnSuitsASerialLine(t *testing.T) {
	v := game.View{Phase: game.Aiming}
	for c := range rules.Cell(rules.Cells) {
		if c%2 == 0 && v.Upper.Hits.Count() < 14 {
			v.Upper.Hits = v.Upper.Hits.With(c)
		} else {
			v.Upper.Misses = v.Upper.Misses.With(c)
		}
	}
	v.Upper.Shots = rules.Cells
	v.Lower = v.Upper
	var out strings.Builder
	screen{out: &out, coloured: true}.grids(&v)
	turn := out.String() + question(&v)
	if len(turn) >= 1300 || strings.Count(turn, "\x1b[1;31mX") != 28 {
		t.Errorf("the turn has %d bytes:\n%s", len(turn), turn)
	}
}

func TestPipedInputGetsItsReviewAndNeedNotEnd(t *testing.T) {
	p := start(t, "-level", "hard", "-seed", "6")
	p.say(strings.ReplaceAll("random H4 C9 F6 F7 D8 A5 A6 B5 A4 A3 F8 F2 B8 B10 J4 I4 auto ", " ", "\n"))
	p.expect("Apart from luck")
	lines := strings.Split(p.exits(0), "\n")
	if len(lines) > 24 || !strings.HasPrefix(lines[len(lines)-2], "You win") {
		t.Errorf("the review and the result are %q", lines)
	}
	for _, line := range lines {
		if len(line) > 80 {
			t.Errorf("%q is too wide", line)
		}
	}
}
