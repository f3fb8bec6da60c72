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
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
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
