package record

import (
	"errors"
	"fmt"
	"io"
	"os"
	"syscall"
	"time"
)

const (
	lockPatience = 10 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// Append adds games to the end of a file, which it makes if there is none. If it
// succeeds, they will load again. If it fails, the file is as it was, with whatever
// other programs have appended meanwhile. Its errors start with the file's name.
//
// The lock that keeps other programs out belongs to the process, so two goroutines must not use one file at once.
func Append(name string, records ...Record) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		// A pipe or a terminal cannot be read back, nor can it take a write back.
		return inFile(name, os.WriteFile(name, []byte(Text(records...)), 0))
	}
	isNew := !exists(name)
	f, err := openLocked(name)
	if err != nil {
		return inFile(name, err)
	}
	defer f.Close() // This unlocks it. appendGames has synced, so closing can lose nothing.
	err = appendGames(f, records)
	if err != nil && isNew && hasSize(f, 0) {
		os.Remove(name)
	}
	return inFile(name, err)
}

// openLocked opens a file for appending, and waits until no other program is saving to it.
func openLocked(name string) (*os.File, error) {
	for start := time.Now(); time.Since(start) < lockPatience; time.Sleep(lockRetry) {
		f, err := os.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return nil, err
		}
		// Every Unix has fcntl's locks, and not every one has flock. If the
		// file system has neither, it is better to save unlocked than not at all.
		lock := syscall.Flock_t{Type: syscall.F_WRLCK, Whence: io.SeekStart}
		err = syscall.FcntlFlock(f.Fd(), syscall.F_SETLK, &lock)
		isTaken := err == syscall.EAGAIN || err == syscall.EACCES || err == syscall.EINTR
		if !isTaken && isCalled(f, name) {
			return f, nil
		}
		f.Close()
	}
	return nil, errors.New("another program keeps it locked: try again, or save to another file")
}

// isCalled reports whether an open file still has its name. A program that makes a file and cannot write it removes it.
func isCalled(f *os.File, name string) bool {
	opened, openedErr := f.Stat()
	named, namedErr := os.Stat(name)
	return openedErr == nil && namedErr == nil && os.SameFile(opened, named)
}

func hasSize(f *os.File, size int) bool {
	info, err := f.Stat()
	return err == nil && info.Size() == int64(size)
}

// appendGames writes all of the records or none of them.
func appendGames(f *os.File, records []Record) error {
	old, err := readText(f)
	if err != nil && !errors.Is(err, ErrTooLarge) {
		return err
	}
	var text string
	if err == nil {
		text, err = addition(old, records)
	}
	if err != nil {
		return fmt.Errorf("%w: save to another file", err)
	}

	n, err := f.WriteString(text)
	if err == nil {
		err = f.Sync()
	}
	// If the size is not this, a program that takes no lock has written too, and its game must stay.
	if err != nil && hasSize(f, len(old)+n) {
		f.Truncate(int64(len(old))) // The write's error is the one to report.
	}
	return err
}

// addition returns the text that puts records after old so that they will load.
func addition(old string, records []Record) (string, error) {
	if isBinary(old[:min(len(old), 16)]) {
		return "", errors.New("it is UTF-16, or no text at all")
	}
	// A line end makes a blank line, or else ends an unfinished one. If old ends
	// in tags that would join the new game, it takes a result to part them.
	separators := []string{"\n", "\n" + unfinished + "\n\n"}
	if old == "" {
		separators = []string{""}
	}
	for _, separator := range separators {
		text := separator + Text(records...)
		if len(old)+len(text) > MaxSize {
			return "", ErrTooLarge
		}
		if endsWith(old+text, records) {
			return text, nil
		}
	}
	return "", errors.New("the game would not load from it again")
}

// endsWith reports whether the last games of a text read as the records.
func endsWith(text string, records []Record) bool {
	var starts []scanner
	eachGame(text, func(start scanner) {
		starts = append(starts, start)
		if len(starts) > len(records) {
			starts = starts[1:]
		}
	})
	if len(starts) < len(records) {
		return false
	}
	for i, want := range records {
		got, err := parse(starts[i])
		got.Notes = want.Notes
		if err != nil || got.String() != want.String() {
			return false
		}
	}
	return true
}
