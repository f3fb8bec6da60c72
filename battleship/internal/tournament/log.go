package tournament

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"gridgames/battleship/internal/game"
)

// A seriesLog is the file of one series. Each line after the first starts with
// the game's number, and then says who wrote the rest:
//
//	3 ann: ATTACK A1
//	3 ann (stderr): aiming at A1
//	3 -- ann wins in 41 shots
//
// A nil seriesLog keeps nothing.
type seriesLog struct {
	file *os.File
	out  *bufio.Writer // It keeps the first error for flush.
}

// openLog returns nil if there is no LogDir.
func openLog(s *series) (*seriesLog, error) {
	if s.LogDir == "" {
		return nil, nil
	}
	one, other := s.sides[0].Name, s.sides[1].Name
	file, err := os.Create(s.logPath())
	if err != nil {
		return nil, logError(err)
	}
	l := &seriesLog{file, bufio.NewWriter(file)}
	l.printf("%s against %s, with -games %d -timeout %v -seed %d", one, other, s.Games, s.Timeout, s.Seed)
	return l, nil
}

func (s *series) logPath() string {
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

func (l *seriesLog) printf(format string, args ...any) {
	if l != nil {
		fmt.Fprintln(l.out, printable(fmt.Sprintf(format, args...)))
	}
}

// line logs what an entry sent to the referee.
func (l *seriesLog) line(number int, name, line string) { l.printf("%d %s: %s", number, name, line) }

// note logs what the referee did or decided.
func (l *seriesLog) note(number int, format string, args ...any) {
	l.printf("%d -- %s", number, fmt.Sprintf(format, args...))
}

// lastLines logs the first few lines that were unread when an entry was stopped.
func (l *seriesLog) lastLines(number int, name string, lines []string) {
	shown := min(len(lines), game.MaxStrays)
	for _, line := range lines[:shown] {
		l.line(number, name+" (unread)", line)
	}
	if shown < len(lines) {
		l.note(number, "more unread lines of %s are left out", name)
	}
}

// stderr logs the end of what an entry wrote there.
func (l *seriesLog) stderr(number int, name, tail string, dropped int) {
	if dropped > 0 {
		l.note(number, "%d bytes of %s's stderr are left out", dropped, name)
	}
	for _, line := range strings.FieldsFunc(tail, func(r rune) bool { return r == '\n' || r == '\r' }) {
		l.line(number, name+" (stderr)", line)
	}
}

func (l *seriesLog) flush() error {
	if l == nil {
		return nil
	}
	return logError(l.out.Flush())
}

func (l *seriesLog) close() error {
	if l == nil {
		return nil
	}
	flushErr := l.out.Flush()
	closeErr := l.file.Close()
	return logError(cmp.Or(flushErr, closeErr))
}

func logError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot keep the log: %w", err)
}
