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

// fileCommand splits a line whose command takes a file.
func fileCommand(line string) (command, argument string, found bool) {
	word, argument, _ := strings.Cut(strings.TrimLeft(line, " \t"), " ")
	command = strings.ToLower(word)
	return command, strings.TrimLeft(argument, " \t"), command == "save" || command == "load" || command == "games"
}

// nameLength returns how much of a command's argument is a name, whatever semicolons it holds.
// That is what stands in quotes. For save it is also a word like c;d, which must not become a file called c.
func nameLength(command, argument string) int {
	word, _, _ := strings.Cut(argument, " ")
	if quotedLength(argument) == 0 && command == "save" && strings.Contains(strings.Trim(word, ";"), ";") {
		return len(word)
	}
	return quotedLength(argument)
}

// quotedLength returns the length of the name in quotes that text starts with, or zero.
func quotedLength(text string) int {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return 0
	}
	name, _, isClosed := strings.Cut(text[1:], text[:1])
	if !isClosed {
		return 0
	}
	return len(name) + len(`""`)
}

// namesFile reports whether a line is a command that takes a file, with a name that is safe to print.
func namesFile(line string) bool {
	_, name, found := fileCommand(line)
	unsafe := func(r rune) bool { return r == utf8.RuneError || !strconv.IsGraphic(r) }
	return found && !strings.ContainsFunc(strings.TrimSpace(name), unsafe)
}

// A keptGame is one that the person cannot lose, since it is in a file or was printed.
type keptGame struct {
	game  rules.Game
	file  string
	notes int // how many of a review's comments went with it
}

// save adds the game to a file, with any review as comments. In a try it adds the parent, unless that file has it, and then the try.
func (p *Prompt) save(ctx context.Context, name string) error {
	if name == "" {
		return errors.New("save needs a file, as in save games.txt")
	}
	if strings.HasPrefix(name, `"`) && quotedLength(name) == 0 {
		return errors.New("the file's name lacks its closing quote")
	}
	if strings.Contains(name, ";") && quotedLength(name) == 0 {
		return errors.New("put a name with a semicolon in quotes, or a space before a comment")
	}
	file, records := unquote(expandHome(name)), p.view().Records()
	records[0] = p.view().Annotated()
	isInFile := func(k keptGame) bool {
		return k.file == file && k.game.Includes(&records[0].Game) && k.notes >= len(records[0].Notes)
	}
	hasParent := p.view().Parent != nil && slices.ContainsFunc(p.kept, isInFile)
	what := "The game is"
	switch {
	case hasParent && len(records) == 1:
		fmt.Fprintf(p.out, "The game is in %s already, and the try has nothing to add.\n", name)
		return nil
	case hasParent:
		records, what = records[1:], "The try is"
	case len(records) > 1:
		what = "The game and then the try are"
	}
	if err := record.Append(ctx, file, records...); err != nil {
		return fmt.Errorf("cannot save to %w", err)
	}
	for _, r := range records {
		p.kept = append(p.kept, keptGame{r.Game, file, len(r.Notes)})
	}
	if len(records[0].Notes) > 0 {
		name += ", with the review's comments"
	}
	fmt.Fprintf(p.out, "%s added to %s.\n", what, name)
	return nil
}

// load reads "FILE" or "FILE N", where N is the game's number.
func (p *Prompt) load(ctx context.Context, argument string) error {
	if argument == "" {
		return errors.New("load needs a file, as in load games.txt")
	}
	name, number, err := CutNumber(expandHome(argument))
	if err != nil {
		return err
	}
	var start Start
	if err := start.Read(name, number); err != nil {
		return fmt.Errorf("cannot load %w", err)
	}
	return p.open(ctx, start)
}

// Read makes a file's game the one to start with. The number may be [record.Last].
func (s *Start) Read(file string, number int) error {
	r, games, err := record.ReadFile(file, number)
	s.record, s.file = &r, file
	if number == record.Last && games > 1 {
		s.lastOf = games
	}
	return err
}

func (p *Prompt) open(ctx context.Context, start Start) error {
	old := p.view()
	if err := p.session.Load(ctx, *start.record, start.Seat, start.Level); err != nil {
		return err
	}
	p.printUnsaved(unsaved(old)...)
	p.kept = append(p.kept, keptGame{game: start.record.Game, file: start.file})
	if p.live && start.lastOf > 0 {
		fmt.Fprintf(p.out, "This is the last of %d games: games FILE lists them, and load FILE N opens one.\n", start.lastOf)
	}
	p.draw(fmt.Sprintf("Loaded %s.\n%s", Describe(*start.record), seats(p.view())), p.view())
	return nil
}

func (p *Prompt) listGames(name string) error {
	if name == "" {
		return errors.New("games needs a file, as in games games.txt")
	}
	err := record.ListFile(unquote(expandHome(name)), func(game record.Summary) { fmt.Fprintln(p.out, game) })
	if err != nil {
		return fmt.Errorf("cannot list %w", err)
	}
	return nil
}

// CutNumber splits "FILE" or "FILE N" into a file's name, without any quotes around
// it, and a game's number, which is Last if there is none. If a file has the whole
// argument as its name, that file is meant.
func CutNumber(argument string) (name string, n int, err error) {
	argument = strings.TrimSpace(argument)
	space := strings.LastIndexAny(argument, " \t")
	n, err = strconv.Atoi(argument[space+1:])
	if space < 0 || err != nil || exists(argument) {
		return unquote(argument), record.Last, nil
	}
	if n < 1 {
		return "", 0, record.ErrNumber
	}
	return unquote(strings.TrimSpace(argument[:space])), n, nil
}

// unquote drops the single or double quotes around a file's name.
func unquote(name string) string {
	last := len(name) - 1
	if last > 0 && name[0] == name[last] && (name[0] == '"' || name[0] == '\'') {
		return name[1:last]
	}
	return name
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// expandHome does what a shell would for ~/ at the start of a name, which may be in quotes.
func expandHome(argument string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(strings.TrimLeft(argument, `"'`), "~/") {
		return argument
	}
	return strings.Replace(argument, "~", home, 1)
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
