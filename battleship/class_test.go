package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// battleshipRecipe returns the first sh block under the instructor's heading.
func battleshipRecipe(t *testing.T) string {
	page, err := os.ReadFile("../breakthrough/docs/class.md")
	_, section, _ := strings.Cut(string(page), "\n## Battleship")
	_, block, _ := strings.Cut(section, "\n```sh\n")
	recipe, _, found := strings.Cut(block, "\n```\n")
	if !found {
		t.Fatalf("no recipe: %v", err)
	}
	return recipe
}

// submissions makes a class of starters, each with one peculiarity.
const submissions = `set -e
mkdir bin submissions
ln -s "$0" bin/battleship
cd submissions
for name in "Bob O'Brien" '=1+1' broken maths own loops; do cp -R "$1" "./$name"; done

cp /bin/sh broken/battleship # It is left from an earlier build.
echo 'no C' >>broken/starter.c

echo '#include <math.h>
double rise(double x) { return exp(x); }' >maths/rise.c

echo 'no C' >own/notes.c
printf 'battleship:\n\tcc -o battleship starter.c simpsock.c\n' >own/Makefile

cp own/Makefile loops
touch loops/endless
`

func TestTheInstructorsRecipeGivesEveryStudentALine(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"cc", "make", "timeout"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(err)
		}
	}
	dir := t.TempDir()
	self, _ := os.Executable()
	library, _ := filepath.Abs(cLibrary)
	// A later flag wins, so this shortens the tournament and takes time out of it.
	// In a folder with a file called endless, the time for a build has run out at once.
	const brief = `battleship() { bin/battleship "$@" -games 2 -timeout 1h; }
		timeout() { [ ! -f endless ] && command timeout "$@"; }`
	for _, script := range []string{submissions, brief + "\n" + battleshipRecipe(t)} {
		cmd := exec.Command("sh", "-c", script, self, library)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}

	sheet, err := os.ReadFile(filepath.Join(dir, "logs", "standings.tsv"))
	lines := strings.Split(strings.TrimSuffix(string(sheet), "\n"), "\n")
	const clean, unbuilt = "0|", "12|could not be started"
	forfeits := map[string]string{
		"Entry": "Forfeits|First reason", "medium": clean, "broken": unbuilt, "loops": unbuilt,
		"Bob O'Brien": clean, "'=1+1": clean, "maths": clean, "own": clean,
	}
	if len(lines) != len(forfeits) {
		t.Fatalf("%v\n%s", err, sheet)
	}
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		if len(cells) != 9 || strings.Join(cells[7:], "|") != forfeits[cells[0]] {
			t.Errorf("got %q", cells)
		}
		delete(forfeits, cells[0])
	}
}
