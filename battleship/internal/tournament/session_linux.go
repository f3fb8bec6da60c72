package tournament

import (
	"os"
	"strconv"
	"syscall"
)

// sessionMembers returns the processes in the session that leader began.
func sessionMembers(leader int) (pids []int) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		session, _, errno := syscall.RawSyscall(syscall.SYS_GETSID, uintptr(pid), 0, 0)
		if errno == 0 && int(session) == leader {
			pids = append(pids, pid)
		}
	}
	return pids
}
