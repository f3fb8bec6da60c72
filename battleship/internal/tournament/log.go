package tournament

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
)

func (s *series) logPath() string {
	if s.LogDir == "" {
		return os.DevNull
	}
	name := fmt.Sprintf("%03d-%.24s-%.24s.log", s.number, fileSafe(s.sides[0].Name), fileSafe(s.sides[1].Name))
	return filepath.Join(s.LogDir, name)
}

// fileSafe replaces all but letters and digits.
func fileSafe(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, name)
}

// printable replaces control characters and invalid UTF-8.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' || r != unicode.ReplacementChar && strconv.IsPrint(r) {
			return r
		}
		return '?'
	}, text)
}

// startLog writes the heading. A write that fails shows at the next Flush.
func (s *series) startLog(file io.Writer) {
	s.log = bufio.NewWriter(file)
	fmt.Fprintf(s.log, "%s against %s, with -games %d -timeout %v -seed %d\n",
		s.sides[0].Name, s.sides[1].Name, s.Games, s.Timeout, s.Seed)
}

// note logs what the referee did or decided.
func (s *series) note(format string, args ...any) {
	fmt.Fprintf(s.log, "%d -- %s\n", s.game, fmt.Sprintf(format, args...))
}

// logLines logs what an entry wrote.
func (s *series) logLines(source string, lines ...string) {
	for _, line := range lines {
		fmt.Fprintf(s.log, "%d %s: %s\n", s.game, source, printable(line))
	}
}

// logStderr logs the end of what a side has written there since the last call.
func (s *series) logStderr(p *side) {
	if p.program != nil {
		lines := strings.FieldsFunc(p.program.stderr.Take(), func(r rune) bool { return r == '\n' || r == '\r' })
		s.logLines(p.Name+" (stderr)", lines...)
	}
}

func logError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep the log: %w", err)
}
