package record

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"gridgames/breakthrough/internal/rules"
)

var newGame = &Record{White: "Ada", Game: *rules.NewGame()}

func TestAppendKeepsWhatWasThere(t *testing.T) {
	name := filepath.Join(t.TempDir(), "games")
	const old = "e2e3 ; no result and no line end"
	os.WriteFile(name, []byte(old), 0o666)
	for range 2 {
		if err := Append(context.Background(), name, newGame); err != nil {
			t.Fatal(err)
		}
	}
	got, _ := os.ReadFile(name)
	if want := old + "\n\n" + newGame.String() + "\n" + newGame.String(); string(got) != want {
		t.Errorf("the file holds:\n%s", got)
	}
	if r, games, err := ReadFile(name, Last); err != nil || games != 3 || r.White != "Ada" {
		t.Errorf("got %v in %d games, %v", r, games, err)
	}
}

func TestASavedGameLoadsAfterAnyText(t *testing.T) {
	name := filepath.Join(t.TempDir(), "games")
	for _, old := range []string{"My games\n", "e2e3 {oh", "(oh", `[Event "x"] (oh`, "e2e3 oh", `[Event "x"]`, `[FEN "p7/8/8/8/8/8/8/P7 b"]`, "[Seat"} {
		os.WriteFile(name, []byte(old), 0o666)
		second := &Record{White: "}", Game: *rules.NewGame()}
		if err := Append(context.Background(), name, newGame, second); err != nil {
			t.Fatalf("after %q: %v", old, err)
		}
		last, games, _ := ReadFile(name, Last)
		first, _, err := ReadFile(name, games-1)
		if err != nil || Text(first, last) != Text(newGame, second) {
			t.Errorf("after %q: %v\n%s", old, err, Text(first, last))
		}
	}

	const utf16 = "\xff\xfee\x002\x00e\x003\x00"
	os.WriteFile(name, []byte(utf16), 0o666)
	err := Append(context.Background(), name, newGame)
	if got, _ := os.ReadFile(name); err == nil || !strings.Contains(err.Error(), "UTF-16") || string(got) != utf16 {
		t.Errorf("got %v, and the file holds %q", err, got)
	}
}

// sizeLimit lets a part of a longGame through, as a disk does that is filling up. It leaves room for go test's own log.
const sizeLimit = 100_000

func longGame() *Record {
	r := &Record{Game: *rules.NewGame(), Notes: map[int]Note{0: {"", strings.Repeat("x", sizeLimit)}}}
	r.Game.PlayText("e2e3")
	return r
}

// limitFiles makes writes fail beyond sizeLimit, until its result is called.
func limitFiles() (restore func()) {
	var usual syscall.Rlimit
	syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual)
	syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: sizeLimit, Max: usual.Max})
	return func() { syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual) }
}

// The test runs itself as the other program.
func TestAnotherProgramsFailureLosesNoGame(t *testing.T) {
	if name := os.Getenv("FAIL_TO_SAVE"); name != "" {
		wanted, stop := context.WithCancel(context.Background())
		go func() {
			io.Copy(io.Discard, os.Stdin)
			stop()
		}()
		fmt.Println("ready")
		limitFiles()
		for wanted.Err() == nil { // To exit during a save would leave its part behind.
			Append(context.Background(), name, longGame())
			time.Sleep(time.Millisecond) // This lets the test have the lock.
		}
		os.Exit(0)
	}

	name := filepath.Join(t.TempDir(), "games")
	stop := startOther(t, "FAIL_TO_SAVE="+name)
	var saved []*Record
	for range 100 {
		if err := Append(context.Background(), name, newGame); err != nil {
			t.Error(err)
		}
		saved = append(saved, newGame)
	}
	stop()
	if got, _ := os.ReadFile(name); string(got) != Text(saved...) {
		t.Errorf("the file holds:\n%s", got)
	}
}

func TestAFailedWriteLeavesTheFileAsItWas(t *testing.T) {
	old, fresh := filepath.Join(t.TempDir(), "old"), filepath.Join(t.TempDir(), "new")
	os.WriteFile(old, []byte("e2e3 *\n"), 0o666)

	restore := limitFiles()
	oldErr, freshErr := Append(context.Background(), old, newGame, longGame()), Append(context.Background(), fresh, longGame())
	restore()

	if oldErr == nil || oldErr.Error() != old+": file too large" || freshErr == nil {
		t.Errorf("the errors are %v and %v", oldErr, freshErr)
	}
	if got, _ := os.ReadFile(old); string(got) != "e2e3 *\n" {
		t.Errorf("the old file holds %q", got)
	}
	if _, err := os.Stat(fresh); err == nil {
		t.Error("the new file was left behind")
	}
}

func TestAFileNeverGrowsTooLargeToRead(t *testing.T) {
	name := filepath.Join(t.TempDir(), "games")
	os.WriteFile(name, []byte(newGame.String()), 0o666)
	os.Truncate(name, MaxSize-10)
	if err := Append(context.Background(), name, newGame); !errors.Is(err, ErrTooLarge) {
		t.Errorf("appending: got %v", err)
	}
	os.Truncate(name, MaxSize+1)
	if _, _, err := ReadFile(name, Last); !errors.Is(err, ErrTooLarge) {
		t.Errorf("reading: got %v", err)
	}
}

func TestAFileWithNoLockIsNeverCutBack(t *testing.T) {
	f, _ := os.Create(filepath.Join(t.TempDir(), "games"))
	defer f.Close()
	restore := limitFiles()
	err := appendGames(f, false, []*Record{longGame()})
	restore()
	if !errors.Is(err, syscall.EFBIG) || !hasSize(f, sizeLimit) {
		t.Errorf("got %v, or the part that was written is gone", err)
	}
}

func TestASaveNeedsNoFsync(t *testing.T) {
	f, _ := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	defer f.Close()
	if err := f.Sync(); !errors.Is(err, syscall.EINVAL) {
		t.Skipf("fsync of %s gives %v here", os.DevNull, err)
	}
	if err := appendGames(f, true, []*Record{newGame}); err != nil {
		t.Error(err)
	}
}

// The test runs itself as the program that holds the lock.
func TestTheWaitForALockEndsWithItsContext(t *testing.T) {
	if name := os.Getenv("HOLD_LOCK"); name != "" {
		f, _, _ := openLocked(context.Background(), name)
		defer f.Close()
		fmt.Println("ready")
		io.Copy(io.Discard, os.Stdin)
		return
	}

	name := filepath.Join(t.TempDir(), "games")
	stop := startOther(t, "HOLD_LOCK="+name)
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	if err := Append(ended, name, newGame); !strings.Contains(fmt.Sprint(err), "keeps it locked") {
		t.Errorf("while it is locked: got %v", err)
	}
	stop()
	err := Append(ended, name, newGame)
	if got, _ := os.ReadFile(name); err != nil || string(got) != newGame.String() {
		t.Errorf("with no need to wait: got %v, and the file holds %q", err, got)
	}
}

// startOther runs this test in another process, and waits until that prints.
func startOther(t *testing.T, setting string) (stop func()) {
	other := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	other.Env = append(os.Environ(), setting)
	stdin, _ := other.StdinPipe()
	stdout, _ := other.StdoutPipe()
	if err := other.Start(); err != nil {
		t.Skip(err)
	}
	stdout.Read(make([]byte, 1))
	return func() {
		stdin.Close()
		other.Wait()
	}
}
