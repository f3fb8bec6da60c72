package prompt

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"gridgames/breakthrough/internal/record"
)

func TestCutNumber(t *testing.T) {
	round := filepath.Join(t.TempDir(), "round 2")
	os.WriteFile(round, nil, 0o666)
	for argument, want := range map[string]string{
		"games.txt":   "games.txt 0 <nil>",
		"7":           "7 0 <nil>",
		"my games  6": "my games 6 <nil>",
		`"c;d.txt" 6`: "c;d.txt 6 <nil>",
		`'part 6'`:    "part 6 0 <nil>",
		"games.txt 0": " 0 " + record.ErrNumber.Error(),
		round:         round + " 0 <nil>",
		round + " 3":  round + " 3 <nil>",
	} {
		name, n, err := CutNumber(argument)
		if got := fmt.Sprintf("%s %d %v", name, n, err); got != want {
			t.Errorf("%s: got %s, want %s", argument, got, want)
		}
	}
}
