package server

import (
	"syscall"
	"testing"
)

type fakeSocket struct{ closed bool }

func (f *fakeSocket) Close() error {
	f.closed = true
	return nil
}

func TestLobbyFreesEachSeatOnce(t *testing.T) {
	room := newLobby(2)
	var player, stranger fakeSocket
	room.admit(&player)
	room.admit(&stranger)
	room.markLoggedIn(&player)
	room.evictOldest()
	if player.closed || !stranger.closed || room.full() {
		t.Fatalf("closed the player: %v, the stranger: %v; full: %v", player.closed, stranger.closed, room.full())
	}

	room.admit(new(fakeSocket))
	room.release(&stranger)
	if !room.full() {
		t.Error("the evicted client's seat was freed twice")
	}
	room.release(&player)
	if room.full() {
		t.Error("the player's seat was not freed")
	}
}

func TestLobbyHasNoMoreSeatsThanDescriptors(t *testing.T) {
	var files syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files); err != nil || files.Cur > 1<<30 {
		t.Skip("there is no limit on descriptors", err)
	}
	if got, want := newLobby(int(files.Cur)).seats, int(files.Cur)-spareDescriptors; got != want {
		t.Errorf("got %d seats, want %d", got, want)
	}
}
