package child

import (
	"os"
	"strconv"
	"syscall"
)

// killSession finds the processes that left the program's group, as timeout
// does. One may fork just before it is killed, so it looks until none is new.
func killSession(session int) {
	killed := map[int]bool{}
	for again := true; again; {
		again = false
		for _, name := range listProc() {
			pid, err := strconv.Atoi(name)
			if err != nil || killed[pid] {
				continue
			}
			its, _, errno := syscall.RawSyscall(syscall.SYS_GETSID, uintptr(pid), 0, 0)
			if errno == 0 && int(its) == session {
				syscall.Kill(pid, syscall.SIGKILL)
				killed[pid] = true
				again = true
			}
		}
	}
}

// listProc returns the names in /proc. Package os would link in 12 KiB to do that.
func listProc() (names []string) {
	proc, _ := os.Open("/proc")
	defer proc.Close()
	buffer := make([]byte, 8192)
	for {
		n, _ := syscall.ReadDirent(int(proc.Fd()), buffer)
		if n <= 0 {
			return names
		}
		_, _, names = syscall.ParseDirent(buffer[:n], -1, names)
	}
}
