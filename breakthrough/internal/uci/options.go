package uci

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/rules"
)

// options holds what "setoption" can change.
type options struct {
	hash     int  // the table's size in MiB
	threads  int  // Each takes about 2 MiB.
	lines    int  // how many moves get a score
	overhead int  // the milliseconds that each move loses on its way to the clock
	ponder   bool // whether bestmove names the reply to ponder on
}

func (e Engine) defaults() options { return options{hash: e.Hash, threads: 1, lines: 1, overhead: 10} }

// A spin is an option that takes a whole number.
type spin struct {
	name        string
	value       *int
	least, most int
}

func (o *options) spins() []spin {
	return []spin{
		{"Hash", &o.hash, 1, ai.MaxTable},
		{"Threads", &o.threads, 1, 256},
		{"MultiPV", &o.lines, 1, rules.MaxMoves},
		{"Move Overhead", &o.overhead, 0, 5000},
	}
}

func (s *session) identify() {
	s.say("id name gridgames breakthrough")
	s.say("id author gridgames")
	defaults := s.defaults()
	for _, o := range defaults.spins() {
		s.say("option name %s type spin default %d min %d max %d", o.name, *o.value, o.least, o.most)
	}
	s.say("option name Ponder type check default false")
	s.say("option name UCI_Variant type combo default breakthrough var breakthrough")
	s.say("uciok")
}

// setOption takes "name NAME value VALUE", where both may be several words. It
// ignores options that we do not have, and changes none if it fails.
func (s *session) setOption(args []string) error {
	text := strings.ToLower(strings.Join(args, " "))
	name, value, _ := strings.Cut(strings.TrimPrefix(text, "name "), " value ")
	next := s.options
	for _, o := range next.spins() {
		if name != strings.ToLower(o.name) {
			continue
		}
		n, err := strconv.Atoi(value)
		if err != nil || n < o.least || n > o.most {
			return fmt.Errorf("option %s: use a number from %d to %d", o.name, o.least, o.most)
		}
		*o.value = n
	}

	switch name {
	case "hash", "threads":
		return s.renew(next)
	case "ponder":
		ponder, err := strconv.ParseBool(value)
		if err != nil {
			return errors.New("option Ponder: use true or false")
		}
		next.ponder = ponder
	case "uci_variant":
		if value != "breakthrough" {
			return errors.New("option UCI_Variant: the only variant is breakthrough")
		}
		// UCI2WB learns the board from this line.
		s.say("info string variant breakthrough files 8 ranks 8 pocket 0 template fairy startpos %s - - 0 1", rules.Start().FEN())
	}
	s.options = next
	return nil
}
