package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"syscall"
	"time"
)

const (
	lockPatience = 10 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// Append adds games to the end of a file, which it makes if there is none. If it
// succeeds, they will load again. If it fails, it takes back what it wrote, unless
// that could cut another program's game. Its errors start with the file's name.
//
// The lock that keeps other programs out belongs to the process, so two goroutines must not use one file at once.
func Append(ctx context.Context, name string, records ...*Record) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() {
		// A pipe or a terminal cannot be read back, nor can it take a write back.
		return inFile(name, os.WriteFile(name, []byte(Text(records...)), 0))
	}
	_, err := os.Lstat(name)
	isNew := err != nil
	f, isLocked, err := openLocked(ctx, name)
	if err != nil {
		return inFile(name, err)
	}
	defer f.Close() // This unlocks it. appendGames has synced, so closing can lose nothing.
	err = appendGames(f, isLocked, records)
	if err != nil && isLocked && isNew && hasSize(f, 0) {
		os.Remove(name)
	}
	return inFile(name, err)
}

// openLocked opens a file for appending, and waits until no other program is saving to it.
func openLocked(ctx context.Context, name string) (f *os.File, isLocked bool, err error) {
	for start := time.Now(); time.Since(start) < lockPatience; time.Sleep(lockRetry) {
		f, err := os.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
		if err != nil {
			return nil, false, err
		}
		// Every Unix has fcntl's locks, and not every one has flock. If the
		// file system has neither, it is better to save unlocked than not at all.
		lock := syscall.Flock_t{Type: syscall.F_WRLCK, Whence: io.SeekStart}
		err = syscall.FcntlFlock(f.Fd(), syscall.F_SETLK, &lock)
		isTaken := err == syscall.EAGAIN || err == syscall.EACCES || err == syscall.EINTR
		if !isTaken && isCalled(f, name) {
			return f, err == nil, nil
		}
		f.Close()
		if ctx.Err() != nil {
			break
		}
	}
	return nil, false, errors.New("another program keeps it locked: try again, or save to another file")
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

// endOfTags is the result that closes a game of tags alone, and the blank line below it.
const endOfTags = unfinished + "\n\n"

// separator returns what must stand between a text and a game that is saved after it.
func separator(old string) string {
	switch {
	case old == "":
		return ""
	case endsInTags(old):
		return "\n" + endOfTags
	case strings.HasSuffix(old, "\n"):
		return "\n"
	}
	return "\n\n"
}

// appendGames writes all of the records or, if the file is locked, none of them.
func appendGames(f *os.File, isLocked bool, records []*Record) error {
	old, err := readText(f)
	if err != nil {
		return err
	}
	if isBinary(old) { // A game would damage such a file, or be lost when it is converted.
		return errors.New("it is UTF-16, or no text at all: save to another file")
	}
	text := separator(old) + Text(records...)
	if len(old)+len(text) > MaxSize {
		return fmt.Errorf("%w: save to another file", ErrTooLarge)
	}

	n, err := f.WriteString(text)
	if err == nil {
		err = f.Sync()
	}
	if errors.Is(err, syscall.EINVAL) && n == len(text) { // The file system does not support fsync.
		return nil
	}
	// If the size is not this, a program that takes no lock has written too, and its game must stay.
	if err != nil && isLocked && hasSize(f, len(old)+n) {
		f.Truncate(int64(len(old))) // The write's error is the one to report.
	}
	return err
}
