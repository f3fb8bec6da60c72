package prompt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// namesFile reports whether a line is save or load, with a name that is safe to print.
func namesFile(line string) bool {
	word, name, _ := strings.Cut(strings.TrimSpace(line), " ")
	unsafe := func(r rune) bool { return r == utf8.RuneError || !strconv.IsGraphic(r) }
	return (strings.EqualFold(word, "save") || strings.EqualFold(word, "load")) && !strings.ContainsFunc(name, unsafe)
}

// A keptGame is one that the person cannot lose, since it is in a file or was printed.
type keptGame struct {
	game rules.Game
	file string
}

// save adds the game to a file. A try's parent goes first, unless that file has it.
func (p *Prompt) save(name string) error {
	if name == "" {
		return errors.New("save needs a file, as in save games.txt")
	}
	file, records := expandName(name), p.view().Records()
	isInFile := func(k keptGame) bool { return k.file == file && k.game.Includes(&records[0].Game) }
	what := "The game is"
	if len(records) > 1 && slices.ContainsFunc(p.kept, isInFile) {
		records, what = records[1:], "The try is"
	} else if len(records) > 1 {
		what = "The game and then the try are"
	}
	if err := record.Append(file, records...); err != nil {
		return fmt.Errorf("cannot save to %w", err)
	}
	for _, r := range records {
		p.kept = append(p.kept, keptGame{r.Game, file})
	}
	fmt.Fprintf(p.out, "%s added to %s.\n", what, name)
	return nil
}

// load reads "FILE" or "FILE N", where N is the game's number.
func (p *Prompt) load(ctx context.Context, argument string) error {
	if argument == "" {
		return errors.New("load needs a file, as in load games.txt")
	}
	name, number := argument, record.Last
	if space := strings.LastIndexByte(argument, ' '); space >= 0 {
		if n, err := strconv.Atoi(argument[space+1:]); err == nil {
			if n < 1 {
				return errGameNumber
			}
			name, number = strings.TrimSpace(argument[:space]), n
		}
	}
	loaded, _, err := record.ReadFile(expandName(name), number)
	if err != nil {
		return fmt.Errorf("cannot load %w", err)
	}
	return p.open(ctx, Start{Record: &loaded, File: expandName(name)})
}

func (p *Prompt) open(ctx context.Context, start Start) error {
	old := p.view()
	if err := p.session.Load(ctx, *start.Record, start.Seat, start.Level); err != nil {
		return err
	}
	p.printUnsaved(old.Records()...)
	p.kept = append(p.kept, keptGame{start.Record.Game, start.File})
	p.draw(fmt.Sprintf("Loaded %s.\n%s", Describe(*start.Record), seats(p.view())), p.view())
	return nil
}

var errGameNumber = errors.New("a file's games are numbered from 1")

// expandName does what a shell would for quotes around a name, and for a leading ~/.
func expandName(name string) string {
	last := len(name) - 1
	if last > 0 && name[0] == name[last] && (name[0] == '"' || name[0] == '\'') {
		name = name[1:last]
	}
	rest, found := strings.CutPrefix(name, "~/")
	home, err := os.UserHomeDir()
	if !found || err != nil {
		return name
	}
	return home + "/" + rest
}

// printUnsaved keeps a person from losing games by leaving them.
func (p *Prompt) printUnsaved(records ...record.Record) {
	for _, r := range records {
		isKept := slices.ContainsFunc(p.kept, func(k keptGame) bool { return k.game.Includes(&r.Game) })
		if !p.interactive || len(r.Game.History) == 0 || isKept {
			continue
		}
		fmt.Fprintf(p.out, "This game was not saved. To load it later, paste it into a file:\n\n%v\n", r)
		p.kept = append(p.kept, keptGame{game: r.Game})
	}
}
