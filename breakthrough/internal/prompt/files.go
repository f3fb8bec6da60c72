package prompt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/record"
)

// fileName returns the name that follows a command, with ~/ as a shell would take it.
func fileName(l line) (string, error) {
	name := cmp.Or(l.quoted, l.rest)
	if name == "" {
		return "", fmt.Errorf("%s needs a file, as in %[1]s games.txt", l.verb)
	}
	if home := os.Getenv("HOME"); home != "" && strings.HasPrefix(name, "~/") {
		name = home + name[1:]
	}
	return name, nil
}

// save adds the game to a file, with any review as comments. In a try it adds the parent, unless that file has it, and then the try.
func (p *Prompt) save(ctx context.Context, l line) error {
	file, err := fileName(l)
	switch {
	case err != nil:
		return err
	case l.cutsWord():
		return errors.New("put a name with a semicolon in quotes, or a space before a comment")
	case l.quoted != "" && l.rest != "":
		return errors.New("put the whole name in the quotes")
	}

	v := p.view
	records := v.Records()
	if original := v.Annotated(); len(original.Game.History) > 0 {
		records[0] = original
	}
	news := "The game is added to %s"
	switch isInFile := v.Parent != nil && p.fileHas(file, records[0]); {
	case isInFile && len(records) == 1:
		records, news = nil, "The game is in %s already"
	case isInFile:
		records, news = records[1:], "The try is added to %s"
	case len(records) > 1:
		news = "The game and then the try are added to %s"
	}
	if len(records) > 0 {
		if err := record.Append(ctx, file, records...); err != nil {
			return fmt.Errorf("cannot save to %w", err)
		}
		if len(records[0].Notes) > 0 {
			news += ", with the review's comments"
		}
	}
	p.session.MarkSaved()
	fmt.Fprintf(p.out, news+".\n", cmp.Or(l.quoted, l.rest))
	return nil
}

// fileHas reports whether a file has a record now, as that was saved or as it was loaded.
func (p *Prompt) fileHas(file string, r *record.Record) bool {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() > record.MaxSize {
		return false
	}
	content, _ := os.ReadFile(file)
	text, wanted := string(content), r.String()
	loaded, _, err := record.Read(strings.NewReader(text), p.loaded)
	return strings.Contains(text, wanted) || err == nil && loaded.String() == wanted
}

// load reads "FILE" or "FILE N", where N is the game's number. A file whose name ends in a number is found too.
func (p *Prompt) load(l line) error {
	file, err := fileName(l)
	if err != nil {
		return err
	}
	word := ""
	space := strings.LastIndexByte(file, ' ')
	_, notNumber := strconv.Atoi(file[space+1:])
	if _, missing := os.Lstat(file); l.quoted != "" {
		word = l.rest
	} else if missing != nil && space > 0 && notNumber == nil {
		file, word = strings.TrimSpace(file[:space]), file[space+1:]
	}
	number, err := record.ParseNumber(word)
	if err != nil {
		return err
	}
	return p.open(Start{File: file, Number: number})
}

func (p *Prompt) open(start Start) error {
	r, games, err := record.ReadFile(start.File, start.Number)
	if err != nil {
		return fmt.Errorf("cannot load %w", err)
	}
	p.session.Load(r, start.Seat, start.Level)
	p.loaded = cmp.Or(start.Number, games)
	if start.Number == record.Last && games > 1 {
		fmt.Fprintf(p.out, "This is the last of %d games: games FILE lists them, and load FILE N opens one.\n", games)
	}
	v := p.view
	p.draw(fmt.Sprintf("Loaded %s.\n%s", Describe(r), cmp.Or(task(v.Exercise), seats(v))))
	return nil
}

func (p *Prompt) listGames(l line) error {
	file, err := fileName(l)
	if err != nil {
		return err
	}
	if err := record.ListFile(file, func(game record.Summary) { fmt.Fprintln(p.out, game) }); err != nil {
		return fmt.Errorf("cannot list %w", err)
	}
	return nil
}
