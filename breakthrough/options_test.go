package main

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
)

func TestFlagsMayStandBeforeTheCommand(t *testing.T) {
	for _, args := range []string{"-level hard play", "-level=hard play -seed 1", "--two play -level 9", "-level hard"} {
		if o, err := parseOptions(strings.Fields(args)); err != nil || o.level != player.Hard || o.name != "play" {
			t.Errorf("%s: got %+v, %v", args, o, err)
		}
	}
	if o, err := parseOptions(strings.Fields("-stdio -password gui serve")); err != nil || o.password != "gui" || o.name != "serve" {
		t.Errorf("a password that is a command's name gave %+v, %v", o, err)
	}
	if out, status := runWith("pw\n", "-password", "pw", "-stdio", "serve"); status != 0 || out != "PASSWORD\nWELCOME\n" {
		t.Errorf("status %d, %q", status, out)
	}
}

func TestHelpShowsOneCommand(t *testing.T) {
	for name, c := range commands {
		for _, args := range [][]string{{name, "-h"}, {"-h", name}, {"help", name}} {
			out, status := runWith("", args...)
			hasServeFlags := strings.Contains(out, "-max-clients")
			if status != 0 || !strings.HasPrefix(out, c.help) || hasServeFlags != (name == "serve") {
				t.Errorf("%s: status %d:\n%s", args, status, out)
			}
		}
	}
}

func TestAPasswordWithALineEndIsRefused(t *testing.T) {
	for _, password := range []string{"a\nb", "a\r", "\na"} {
		for _, command := range []string{"serve -stdio", "connect 127.0.0.1:0"} {
			out, status := runWith("a\n", append(strings.Fields(command), "-password", password)...)
			if status != 2 || !strings.Contains(out, "one line") {
				t.Errorf("%s with %q: status %d, %q", command, password, status, out)
			}
		}
	}
}

func TestServeNeedsRoomForAClient(t *testing.T) {
	out, status := runWith("", strings.Fields("serve -stdio -password pw -max-clients 0")...)
	if status != 2 || !strings.Contains(out, "at least 1") {
		t.Errorf("status %d, %q", status, out)
	}
}
