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
		proc, _ := os.Open("/proc")
		names, _ := proc.Readdirnames(0)
		proc.Close()
		for _, name := range names {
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
