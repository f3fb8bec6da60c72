package tournament

import (
	"fmt"
	"strings"
	"time"

	"gridgames/battleship/internal/game"
	"gridgames/battleship/internal/rules"
)

// A reason is a kind of foul. The table has one line for each that an entry commits.
type reason string

const (
	reasonStart      reason = "could not be started"
	reasonLeft       reason = "left the game"
	reasonTimeout    reason = "timed out"
	reasonUnread     reason = "did not read its input"
	reasonMalformed  reason = "sent a malformed message"
	reasonStrays     reason = "did not speak Battleship"
	reasonOutOfTurn  reason = "spoke out of turn"
	reasonImpossible reason = "gave replies that no fleet fits"
	reasonShots      reason = "fired too many shots"
	reasonRest       reason = "lost the rest of a series"
	reasonInspection reason = "was disqualified for denying hits"
)

// A foul is what forfeits a game.
type foul struct {
	reason reason
	detail string   // what the referee saw
	notes  []string // what may help the entry's author

	stall     bool // it could not be started, or made the referee wait the whole time limit
	falseMiss bool // it answered MISS where every fleet that fits its replies has a ship
}

// lines describes the foul, with a line for each note.
func (f *foul) lines() []string {
	return append([]string{fmt.Sprintf("%s (%s)", f.reason, f.detail)}, f.notes...)
}

func (f *foul) notef(format string, args ...any) {
	f.notes = append(f.notes, fmt.Sprintf(format, args...))
}

// withStderr adds the program's last line there, which may tell of a crash.
func (f *foul) withStderr(p *program) *foul {
	if last := p.stderr.LastLine(); last != "" {
		f.notef("its last line on stderr was %+.100q", last)
	}
	return f
}

func timeoutFoul(limit time.Duration, awaited string) *foul {
	return &foul{reason: reasonTimeout, detail: fmt.Sprintf("%v without %s", limit, awaited), stall: true}
}

func outOfTurnFoul(m game.Message, awaited game.Kind) *foul {
	f := &foul{reason: reasonOutOfTurn, detail: fmt.Sprintf("%v instead of %v", m, awaited)}
	if awaited == game.Attack && m.Kind == game.Answer && sinks(m.Reply) {
		f.notef("SUNK and DONE are sent instead of HIT, not after it")
	}
	return f
}

func sinks(r rules.Reply) bool { return r != rules.Miss && r != rules.Hit }

// quote makes the start of an entry's line safe to print.
func quote(line string) string { return fmt.Sprintf("%+.40q", line) }

// strays are the lines that were no message, and came while one was awaited.
type strays struct {
	awaited game.Kind
	lines   []string
}

// explain returns the real cause of a foul that came after the strays. If one
// of them begins like the awaited message, the entry believes that it has sent it.
func (s strays) explain(f *foul) *foul {
	for i := len(s.lines) - 1; i >= 0; i-- {
		mistake := mistakeIn(s.lines[i], s.awaited)
		if mistake != "" {
			return &foul{reason: reasonMalformed, detail: quote(s.lines[i]), notes: []string{mistake}, stall: f.stall}
		}
	}
	return s.mention(f)
}

// explainSilence returns the foul of a program whose time is up, given the end of its output.
func (s strays) explainSilence(limit time.Duration, output string) *foul {
	f := timeoutFoul(limit, s.awaited.String())
	unended := strings.TrimSpace(output[strings.LastIndexAny(output, "\r\n\x00")+1:])
	switch {
	case output == "":
		f.notef("it sent nothing at all: does it flush its output?")
	case unended != "" && printable(unended) == unended:
		f.notef("it wrote %s without a line end", quote(unended))
	default:
		return s.explain(f)
	}
	return f
}

// mention adds the last stray, if there is one, to a foul's notes.
func (s strays) mention(f *foul) *foul {
	if len(s.lines) > 0 {
		f.notef("it wrote %s, which is no message", quote(s.last()))
	}
	return f
}

func (s strays) last() string { return s.lines[len(s.lines)-1] }

// mistakeIn says what is wrong with a line that is no message, if it begins like
// a message of one kind. Otherwise it returns "".
func mistakeIn(line string, kind game.Kind) string {
	line = strings.ToUpper(strings.TrimSpace(line))
	begins := func(word string) bool { return strings.HasPrefix(line, word) }
	switch {
	case kind == game.Ready && begins("READY"):
		return "READY stands alone on its line"
	case kind == game.Attack && begins("ATTACK "):
		if _, err := rules.ParseCell(strings.TrimPrefix(line, "ATTACK ")); err != nil {
			return err.Error()
		}
	case kind == game.Attack && begins("ATTACK"):
		return "the form is ATTACK, a space and a cell such as B7"
	case kind == game.Answer && begins("SUNK"):
		return "the form is SUNK, a space and the ship's length, from 2 to 5"
	case kind == game.Answer && (begins("MISS") || begins("HIT") || begins("DONE")):
		return "MISS, HIT and DONE stand alone on their lines"
	}
	return ""
}
