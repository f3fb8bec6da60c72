//go:build lab

package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"time"

	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// A Match is two UCI engines playing random openings, each with both colours.
type Match struct {
	Commands [2]string // for sh -c
	Go       [2]string // what follows "go" for each
	Clock    Clock     // If it is set, it takes the place of Go.
	Option   string    // "NAME=VALUE" for the first to set, or empty
	Games    int
	Seed     uint64
	Record   string // if set, a file with a 1 or a 0 for each of the first engine's games so far
}

// A Clock is the time that each player has for a game, and gains with each move.
type Clock struct{ Start, Increment time.Duration }

// An engine is one side of a match.
type engine struct {
	*simpsock.Conn
	process   *exec.Cmd
	limit     string
	left      time.Duration // on its clock
	lateGames int           // lost on time
}

// Play plays whichever games the record lacks, and reports the first engine's score.
func (m Match) Play(out io.Writer) error {
	record, err := os.OpenFile(cmp.Or(m.Record, os.DevNull), os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer record.Close()
	earlier, err := io.ReadAll(record)
	if err != nil {
		return err
	}
	if len(strings.Trim(string(earlier), "01")) > 0 {
		return fmt.Errorf("%s is no record of a match", m.Record)
	}

	var engines [2]*engine
	for i := range engines {
		engines[i], err = startEngine(m.Commands[i], m.Go[i])
		if err != nil {
			return err
		}
		defer engines[i].end()
		if _, err := engines[i].ask("uciok", "uci"); err != nil {
			return err
		}
		engines[i].setOption("UCI_Variant", "breakthrough")
	}
	if name, value, ok := strings.Cut(m.Option, "="); ok {
		engines[0].setOption(name, value)
	}

	result := tally{wins: strings.Count(string(earlier), "1"), games: len(earlier)}
	for ; result.games < m.Games; result.games++ {
		seat := rules.Side(result.games % 2) // the first engine's
		opening := rand.New(rand.NewPCG(m.Seed, uint64(result.games/2)))
		winner, err := m.playGame([2]*engine{engines[seat], engines[seat.Other()]}, opening)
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
	if m.Clock.Start > 0 {
		text += fmt.Sprintf("; in this run it lost %d on time, and the other %d", engines[0].lateGames, engines[1].lateGames)
	}
	_, err = fmt.Fprintln(out, text)
	return err
}

// playGame takes the engines by Side, and returns the winner.
func (m Match) playGame(engines [2]*engine, opening *rand.Rand) (rules.Side, error) {
	for _, e := range engines {
		if _, err := e.ask("readyok", "ucinewgame", "isready"); err != nil {
			return 0, err
		}
		e.left = m.Clock.Start
	}
	game, position := rules.NewGame(), "position startpos moves"
	for !game.Lost() {
		var text string
		var err error
		mover := engines[game.Turn]
		switch {
		case len(game.History) < openingPlies:
			text = game.Move(randomStep(game.Position, opening)).UCI()
		case m.Clock.Start > 0:
			text, err = m.Clock.choose(engines, game.Turn, position)
		default:
			text, err = mover.choose(position, mover.limit)
		}
		if err != nil {
			return 0, err
		}
		if mover.left < 0 {
			mover.lateGames++
			return game.Turn.Other(), nil
		}
		move, err := game.PlayText(text)
		if err != nil {
			return 0, fmt.Errorf("%q is illegal after %s: %w", text, position, err)
		}
		position += " " + move.UCI()
	}
	winner, _ := game.Winner()
	return winner, nil
}

// choose returns the text of the mover's move, and charges its time. One that is late gains no increment.
func (c Clock) choose(engines [2]*engine, turn rules.Side, position string) (string, error) {
	limit := fmt.Sprintf("wtime %d btime %d winc %d binc %[3]d",
		engines[rules.White].left.Milliseconds(), engines[rules.Black].left.Milliseconds(), c.Increment.Milliseconds())
	mover, began := engines[turn], time.Now()
	text, err := mover.choose(position, limit)
	mover.left -= time.Since(began)
	if mover.left >= 0 {
		mover.left += c.Increment
	}
	return text, err
}

func startEngine(command, limit string) (*engine, error) {
	process := exec.Command("sh", "-c", command)
	process.Stderr = os.Stderr
	stdin, _ := process.StdinPipe() // These fail only where Start does.
	stdout, _ := process.StdoutPipe()
	if err := process.Start(); err != nil {
		return nil, err
	}
	return &engine{Conn: simpsock.Attach(stdout, stdin), process: process, limit: limit}, nil
}

// end closes the engine's input, and waits for it to exit.
func (e *engine) end() {
	e.Close()
	e.process.Wait()
}

// setOption leaves a failure for the next question to find.
func (e *engine) setOption(name, value string) {
	e.SendMessage("setoption name " + name + " value " + value)
}

// choose returns the text of the engine's move.
func (e *engine) choose(position, limit string) (string, error) {
	rest, err := e.ask("bestmove", position, "go "+limit)
	move, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
	return move, err
}

// ask sends commands, and returns the rest of the next line that starts with
// answer. It skips lines that are too long, as another engine's options can be.
func (e *engine) ask(answer string, commands ...string) (string, error) {
	if err := e.SendMessage(commands...); err != nil {
		return "", fmt.Errorf("an engine gave no %s: %w", answer, err)
	}
	for {
		line, err := e.ReceiveMessage(context.Background())
		if err != nil && !errors.Is(err, simpsock.ErrBadMessage) {
			return "", fmt.Errorf("an engine gave no %s: %w", answer, err)
		}
		if rest, ok := strings.CutPrefix(line, answer); ok {
			return rest, nil
		}
	}
}
