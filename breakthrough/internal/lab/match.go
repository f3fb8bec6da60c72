//go:build lab

package lab

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"

	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

const openingPlies = 4

// A Match is two UCI engines playing random openings, each with both colours.
type Match struct {
	Commands [2]string // for sh -c
	Go       string    // what follows "go"
	Games    int
	Seed     uint64
	Record   string // if set, a file with a 1 or a 0 for each of the first engine's games so far
}

// Play plays whichever games the record lacks, and reports the first engine's score.
func (m Match) Play(out io.Writer) error {
	if m.Record == "" {
		m.Record = os.DevNull
	}
	record, err := os.OpenFile(m.Record, os.O_RDWR|os.O_CREATE, 0o666)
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

	var engines [2]*simpsock.Conn
	for i, command := range m.Commands {
		process := exec.Command("sh", "-c", command)
		process.Stderr = os.Stderr
		stdin, _ := process.StdinPipe() // these fail only where Start does
		stdout, _ := process.StdoutPipe()
		if err := process.Start(); err != nil {
			return err
		}
		defer process.Wait()
		engines[i] = simpsock.Attach(stdout, stdin)
		defer engines[i].Close()
		if _, err := ask(engines[i], "uciok", "uci", "setoption name UCI_Variant value breakthrough"); err != nil {
			return err
		}
	}

	games, wins := len(earlier), strings.Count(string(earlier), "1")
	for ; games < m.Games; games++ {
		seat := rules.Side(games % 2) // the first engine's
		winner, err := m.playGame([2]*simpsock.Conn{engines[seat], engines[seat.Other()]}, uint64(games/2))
		if err != nil {
			return fmt.Errorf("game %d: %w", games+1, err)
		}
		point := 0
		if winner == seat {
			point = 1
		}
		wins += point
		if _, err := fmt.Fprint(record, point); err != nil {
			return err
		}
	}

	rate := float64(wins) / float64(games)
	const eloPerLogit = 400 / math.Ln10
	_, err = fmt.Fprintf(out, "won %d of %d: %.1f%%, %+.0f ± %.0f Elo (95%%)\n", wins, games, 100*rate,
		eloPerLogit*math.Log(rate/(1-rate)), 1.96*eloPerLogit/math.Sqrt(float64(games)*rate*(1-rate)))
	return err
}

func (m Match) playGame(engines [2]*simpsock.Conn, opening uint64) (rules.Side, error) {
	for _, e := range engines {
		if _, err := ask(e, "readyok", "ucinewgame", "isready"); err != nil {
			return 0, err
		}
	}
	rng := rand.New(rand.NewPCG(m.Seed, opening))
	game, position := rules.NewGame(), "position startpos moves"
	for !game.Lost() {
		text := game.Move(randomStep(game.Position, rng)).UCI()
		if len(game.History) >= openingPlies {
			words, err := ask(engines[game.Turn], "bestmove", position, "go "+m.Go)
			if err != nil {
				return 0, err
			}
			text = append(words, "")[1]
		}
		move, err := rules.ParseMove(text, game.Turn)
		if err != nil || game.Play(move) != nil {
			return 0, fmt.Errorf("%q is illegal after %s", text, position)
		}
		position += " " + move.UCI()
	}
	winner, _ := game.Winner()
	return winner, nil
}

// ask sends commands, and returns the words of the next line that starts with answer.
func ask(engine *simpsock.Conn, answer string, commands ...string) ([]string, error) {
	err := engine.SendMessage(commands...)
	for err == nil {
		var line string
		if line, err = engine.ReceiveMessage(context.Background()); strings.HasPrefix(line, answer) {
			return strings.Fields(line), nil
		}
	}
	return nil, fmt.Errorf("an engine gave no %s: %w", answer, err)
}
