//go:build lab

package lab

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
	"gridgames/simpsock/child"
)

// A Match is two UCI engines playing random openings, each with both colours.
type Match struct {
	Commands  [2]string     // for sh -c
	Go        [2]string     // what follows "go" for each
	Clock     time.Duration // each one's time for a game; if set, it takes the place of Go
	Increment time.Duration // what each move adds to that
	Option    string        // "NAME=VALUE" for the first to set, or empty
	Games     int
	Seed      uint64
	Record    string // if set, a file with a 1 or a 0 for each of the first engine's games so far
}

// An engine is one side of a match.
type engine struct {
	*simpsock.Conn
	command, limit string
	lateGames      int // lost on time
}

// Play plays whichever games the record lacks, and reports the first engine's score.
// It leaves nothing of the engines running, also when ctx ends it early.
func (m Match) Play(ctx context.Context, out io.Writer) error {
	record, err := os.OpenFile(cmp.Or(m.Record, os.DevNull), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer record.Close()
	earlier, err := io.ReadAll(record)
	if err != nil || len(bytes.Trim(earlier, "01")) > 0 {
		return cmp.Or(err, fmt.Errorf("%s is no record of a match", m.Record))
	}

	var engines [2]*engine
	for i, command := range m.Commands {
		process, err := child.Start(child.Command{Args: child.Shell(command), Stderr: os.Stderr})
		if err != nil {
			return err
		}
		defer process.Stop()
		e := &engine{Conn: simpsock.Attach(process.Stdout, process.Stdin), command: command, limit: m.Go[i]}
		defer e.Close()
		if _, err := e.ask(ctx, "uciok", "uci"); err != nil {
			return err
		}
		e.setOption("UCI_Variant=breakthrough")
		engines[i] = e
	}
	if m.Option != "" {
		engines[0].setOption(m.Option)
	}

	result := tally{wins: bytes.Count(earlier, []byte("1")), games: len(earlier)}
	for ; result.games < m.Games; result.games++ {
		seat := rules.Side(result.games % 2) // the first engine's
		rng := rand.New(rand.NewPCG(m.Seed, uint64(result.games/2)))
		winner, err := m.finish(ctx, randomOpening(rng, openingPlies), [2]*engine{engines[seat], engines[seat.Other()]})
		if err != nil {
			return fmt.Errorf("game %d: %w", result.games+1, err)
		}
		point := 0
		if winner == seat {
			point = 1
		}
		result.wins += point
		if _, err := fmt.Fprint(record, point); err != nil {
			return err
		}
	}
	text := result.String()
	if m.Clock > 0 {
		text += fmt.Sprintf("; in this run it lost %d on time, and the other %d", engines[0].lateGames, engines[1].lateGames)
	}
	_, err = fmt.Fprintln(out, text)
	return err
}

// finish plays a game to its end. It takes the engines by Side, and returns the winner.
func (m Match) finish(ctx context.Context, game *rules.Game, engines [2]*engine) (rules.Side, error) {
	for _, e := range engines {
		if _, err := e.ask(ctx, "readyok", "ucinewgame", "isready"); err != nil {
			return 0, err
		}
	}
	left := [2]time.Duration{m.Clock, m.Clock}
	for !game.Lost() {
		position := "position startpos moves"
		for _, move := range game.History {
			position += " " + move.UCI()
		}
		mover := engines[game.Turn]
		limit := mover.limit
		if m.Clock > 0 {
			limit = fmt.Sprintf("wtime %d btime %d winc %d binc %[3]d",
				left[rules.White].Milliseconds(), left[rules.Black].Milliseconds(), m.Increment.Milliseconds())
		}

		began := time.Now()
		move, err := mover.ask(ctx, "bestmove", position, "go "+limit)
		if err != nil {
			return 0, err
		}
		took := time.Since(began)
		if m.Clock > 0 && took > left[game.Turn] {
			mover.lateGames++
			break
		}
		left[game.Turn] += m.Increment - took
		if _, err := game.PlayText(move); err != nil {
			return 0, fmt.Errorf("%q played %q after %s: %w", mover.command, move, position, err)
		}
	}
	return game.Turn.Other(), nil // The mover has lost, on the board or on time.
}

// setOption takes "NAME=VALUE". It leaves a failure for the next question to find.
func (e *engine) setOption(option string) {
	e.SendMessage("setoption name " + strings.Replace(option, "=", " value ", 1))
}

// ask sends commands, waits for a line that starts with answer, and returns its next
// word. It skips lines that are too long, as another engine's options can be.
func (e *engine) ask(ctx context.Context, answer string, commands ...string) (string, error) {
	if err := e.SendMessage(commands...); err != nil {
		return "", fmt.Errorf("%q gave no %s: %w", e.command, answer, err)
	}
	for {
		line, err := e.ReceiveMessage(ctx)
		if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
			return "", fmt.Errorf("%q gave no %s: %w", e.command, answer, err)
		}
		if words := append(strings.Fields(line), ""); words[0] == answer {
			return words[1], nil
		}
	}
}
