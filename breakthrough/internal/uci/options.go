package uci

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/rules"
)

const (
	maxThreads  = 256  // Each takes about 2 MiB.
	maxOverhead = 5000 // in milliseconds
)

// options holds the settings other than Hash, whose default is the Engine's.
type options struct {
	threads  int
	lines    int           // how many moves get a score
	overhead time.Duration // what each move loses on its way to the clock
	ponder   bool          // whether bestmove names the reply to ponder on
}

var defaults = options{threads: 1, lines: 1, overhead: 10 * time.Millisecond}

func (s *session) identify() {
	s.say("id name gridgames breakthrough")
	s.say("id author gridgames")
	s.say("option name Hash type spin default %d min 1 max %d", s.Hash, ai.MaxTable)
	s.say("option name Threads type spin default %d min 1 max %d", defaults.threads, maxThreads)
	s.say("option name MultiPV type spin default %d min 1 max %d", defaults.lines, rules.MaxMoves)
	s.say("option name Move Overhead type spin default %d min 0 max %d", defaults.overhead.Milliseconds(), maxOverhead)
	s.say("option name Ponder type check default %t", defaults.ponder)
	s.say("option name UCI_Variant type combo default breakthrough var breakthrough")
	s.say("uciok")
}

// setOption takes "name NAME value VALUE", where both may be several words. It
// ignores options that we do not have.
func (s *session) setOption(args []string) error {
	text := strings.ToLower(strings.Join(args, " "))
	name, value, _ := strings.Cut(strings.TrimPrefix(text, "name "), " value ")
	switch name {
	case "hash":
		mib, err := parseSpin("Hash", value, 1, ai.MaxTable)
		if err != nil {
			return err
		}
		return s.setHash(mib)
	case "threads":
		threads, err := parseSpin("Threads", value, 1, maxThreads)
		if err != nil {
			return err
		}
		s.running.wait()
		s.threads, s.team = threads, nil
	case "multipv":
		lines, err := parseSpin("MultiPV", value, 1, rules.MaxMoves)
		if err != nil {
			return err
		}
		s.lines = lines
	case "move overhead":
		ms, err := parseSpin("Move Overhead", value, 0, maxOverhead)
		if err != nil {
			return err
		}
		s.overhead = time.Duration(ms) * time.Millisecond
	case "ponder":
		ponder, err := strconv.ParseBool(value)
		if err != nil {
			return errors.New("option Ponder: use true or false")
		}
		s.ponder = ponder
	case "uci_variant":
		if value != "breakthrough" {
			return errors.New("option UCI_Variant: the only variant is breakthrough")
		}
		// UCI2WB learns the board from this line.
		s.say("info string variant breakthrough files 8 ranks 8 pocket 0 template fairy startpos %s - - 0 1", rules.Start().FEN())
	}
	return nil
}

func parseSpin(option, text string, least, most int) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("option %s: use a number from %d to %d", option, least, most)
	}
	return n, nil
}

// setHash frees the old table first, so that the two need not fit side by side.
// If the new size is refused, the old one stands.
func (s *session) setHash(mib int) (err error) {
	s.running.wait()
	if s.table != nil {
		s.table.Free()
	}
	s.team, s.running = nil, nil
	s.table, err = ai.NewTable(mib)
	if err != nil {
		return fmt.Errorf("option Hash: %w", err)
	}
	s.Hash = mib
	return nil
}
