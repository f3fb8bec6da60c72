package child_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"gridgames/simpsock/child"
)

func Example() {
	var stderr child.Tail
	p, err := child.Start(child.Command{
		Args:   child.Shell(`read name; echo "$GREETING, $name"; echo oops >&2; exit 3`),
		Env:    []string{"GREETING=Hello"},
		Stderr: &stderr,
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer p.Stop()
	fmt.Fprintln(p.Stdin, "Ann")
	status := p.Wait()
	answer, _ := io.ReadAll(p.Stdout)
	fmt.Printf("%q, %s, %s\n", answer, status, stderr.LastLine())
	// Output: "Hello, Ann\n", exit status 3, oops
}

func start(t *testing.T, args []string, env ...string) *child.Process {
	t.Helper()
	p, err := child.Start(child.Command{Args: args, Env: env, Stderr: io.Discard})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Stop)
	return p
}

// Each process holds Stdout open, so it ends only when all of them have.
func TestNothingOutlivesTheFirstProcess(t *testing.T) {
	lines := []string{"sleep 3600 & echo started; read line"}
	if runtime.GOOS == "linux" {
		lines = append(lines, "timeout 3600 sh -c 'echo started; sleep 3600' & read line")
	}
	for _, line := range lines {
		p := start(t, child.Shell(line))
		out := bufio.NewReader(p.Stdout)
		out.ReadString('\n')
		p.Stdin.Close()
		if _, err := out.ReadByte(); err != io.EOF {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestStopKillsAProgramThatIgnoresSignals(t *testing.T) {
	p := start(t, child.Shell("trap '' TERM INT HUP; echo $$; sleep 3600"))
	var pid int
	fmt.Fscan(p.Stdout, &pid)
	p.Stop()
	if err := syscall.Kill(pid, 0); err != syscall.ESRCH || p.Wait() != "signal: killed" {
		t.Errorf("got %v, %s", err, p.Wait())
	}
}

func TestASettingReplacesOurs(t *testing.T) {
	env, err := exec.LookPath("env")
	if err != nil {
		t.Skip(err)
	}
	t.Setenv("SEAT", "ours")
	out, _ := io.ReadAll(start(t, []string{env}, "SEAT=theirs").Stdout)
	if strings.Contains(string(out), "SEAT=ours") || !strings.Contains(string(out), "SEAT=theirs") {
		t.Error("the program does not see only its own SEAT")
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	_, err := child.Start(child.Command{Args: []string{"./missing"}, Stderr: io.Discard})
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestATailIsBounded(t *testing.T) {
	var tail child.Tail
	fmt.Fprint(&tail, strings.Repeat("x", 10000), "\r\nlast\r\n\n")
	if last, kept := tail.LastLine(), tail.Take(); last != "last" || len(kept) != 4096 || tail.Take() != "" {
		t.Errorf("got %q and %d bytes", last, len(kept))
	}
}
