package prompt

import (
	"context"
	"fmt"
	"io"
	"strings"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
	"gridgames/breakthrough/internal/session"
)

const howToWin = "The first to reach the far row wins. Pieces step forward and take diagonally."

const help = `O is White and moves first; X is Black. A piece steps one square forward,
straight or diagonally, and captures only diagonally. Reach the far row or take
every piece to win.

  e2e3, e2 fwd, e2 left, e2 right   move
  moves, board                      list the legal moves, or show the board
  hint                              ask for a move, the chances and the line
  undo, redo                        take back a move, or play it again
  easy, medium, hard, 1 to 9        change the level
  swap                              change sides
  two, white, black                 play both sides, or one again
  resign                            give the game up
  review                            judge every move so far, and say why
  retry                             find better moves for your mistakes
  retry N                           play again from your move N
  back                              leave a retry for the game it came from
  puzzle [N]                        find a win in N moves, from 2 to 6
  next, play                        go to the next exercise, or play on from it
  save FILE                         add the game to a file
  load FILE [N]                     go on from its last game, or its Nth
  games FILE                        list its games
  ai-ai HOST PORT LEVEL LEVEL       watch this server play another
  new, quit                         start again, or leave
`

// obey carries out one line. It returns io.EOF for quit.
func (p *Prompt) obey(ctx context.Context, line string) error {
	words := strings.Fields(line)
	if len(words) == 0 {
		return nil
	}
	argument := strings.TrimSpace(line[len(words[0]):])
	switch strings.ToLower(words[0]) {
	case "save":
		return p.save(ctx, argument)
	case "load":
		return p.load(ctx, argument)
	case "games":
		return p.listGames(argument)
	case "ai-ai":
		return p.match(ctx, line)
	case "retry":
		return p.retry(ctx, argument)
	case "puzzle":
		return p.puzzle(ctx, argument)
	case "level":
		return p.setLevel(ctx, argument)
	}

	switch word := strings.ToLower(line); word {
	case "quit", "exit":
		return io.EOF
	case "help", "?":
		fmt.Fprint(p.out, help)
	case "board":
		p.board()
	case "moves":
		p.list(p.view().Game)
	case "new":
		return p.begin(ctx, Start{})
	case "undo":
		return p.undo(ctx)
	case "redo":
		return p.redo(ctx)
	case "back":
		return p.back(ctx)
	case "next":
		return p.next(ctx)
	case "play", "play on":
		return p.playOn(ctx)
	case "swap":
		return p.swap(ctx)
	case "white":
		return p.sit(ctx, player.AsWhite)
	case "black":
		return p.sit(ctx, player.AsBlack)
	case "two":
		return p.sit(ctx, player.AsBoth)
	case "resign":
		return p.resign()
	case "hint":
		return p.hint(ctx)
	case "review":
		return p.review(ctx)
	default:
		if _, err := player.ParseLevel(word); err == nil {
			return p.setLevel(ctx, word)
		}
		return p.move(ctx, line)
	}
	return nil
}

// board repeats any exercise's task too.
func (p *Prompt) board() {
	caption := ""
	if e := p.view().Exercise; e != nil && !e.Solved {
		caption = task(e)
	}
	p.draw(caption, p.view())
}

// begin starts a new game, a loaded one or a puzzle.
func (p *Prompt) begin(ctx context.Context, start Start) error {
	if start.record != nil {
		return p.open(ctx, start)
	}
	if start.Puzzle {
		return p.setPuzzle(ctx, start.Length)
	}
	old := p.view()
	if err := p.session.NewGame(ctx, start.Seat, start.Level); err != nil {
		return err
	}
	p.printUnsaved(unsaved(old)...)
	v := p.view()
	example := "e2e3 or e2 fwd"
	if v.Seat == player.AsBlack {
		example = "e7e6 or e7 fwd"
	}
	p.draw(fmt.Sprintf("%s Move with %s; help lists the rest.", seats(v), example), v)
	return nil
}

func (p *Prompt) sit(ctx context.Context, seat player.Seat) error {
	before := p.view()
	if err := p.session.Sit(ctx, seat); err != nil {
		return err
	}
	p.drawSeats(before)
	return nil
}

func (p *Prompt) swap(ctx context.Context) error {
	before := p.view()
	if err := p.session.Swap(ctx); err != nil {
		return err
	}
	p.drawSeats(before)
	return nil
}

func (p *Prompt) drawSeats(before *session.View) {
	p.announceTry(before)
	p.draw(seats(p.view()), p.view())
}

// move judges a move before it is sent, so that the reason is ours whatever the server.
func (p *Prompt) move(ctx context.Context, text string) error {
	before := p.view()
	m, err := rules.ParseMove(text, before.Mover())
	if err == rules.ErrNotMove {
		example := [...]string{rules.White: "e2e3", rules.Black: "e7e6"}[before.Mover()]
		return fmt.Errorf("%.30q is no move or command: try %s, or help", shown(text), example)
	} else if err != nil {
		return err
	}
	if before.Exercise != nil {
		return p.answer(ctx, m)
	}
	game := before.Game
	if err := game.Play(m); err != nil {
		return err
	}
	if err := p.session.Move(ctx, m); err != nil {
		return err
	}
	p.announceTry(before)
	p.drawMove(p.view())
	p.compareWithReview()
	return nil
}

func (p *Prompt) undo(ctx context.Context) error {
	plies := len(p.view().Game.History)
	if err := p.session.Undo(ctx); err != nil {
		return err
	}
	v := p.view()
	switch {
	case len(v.Game.History) == plies && v.Watching():
		p.draw("This is the game's last position.", v)
	case len(v.Game.History) == plies:
		p.draw("The resignation is taken back.", v)
	case v.Watching():
		p.draw(fmt.Sprintf("Here the game went on %s.", numberedMove(&v.Record.Game, plies-1)), v)
	default:
		p.draw("Your move is taken back.", v)
	}
	return nil
}

func (p *Prompt) redo(ctx context.Context) error {
	if err := p.session.Redo(ctx); err != nil {
		return err
	}
	v := p.view()
	if v.Watching() && len(v.Game.History) > 0 {
		p.draw(fmt.Sprintf("This is the game after %s.", numberedMove(&v.Game, len(v.Game.History)-1)), v)
	} else {
		p.draw("Your move is played again.", v)
	}
	return nil
}

func (p *Prompt) resign() error {
	if err := p.session.Resign(); err != nil {
		return err
	}
	fmt.Fprint(p.out, p.result(p.view()))
	return nil
}

func (p *Prompt) hint(ctx context.Context) error {
	if err := p.session.Hint(ctx); err != nil {
		return err
	}
	if e := p.view().Exercise; e != nil {
		fmt.Fprintln(p.out, e.Hint())
	} else {
		p.showHint(p.view())
	}
	return nil
}

func (p *Prompt) setLevel(ctx context.Context, word string) error {
	level, err := player.ParseLevel(word)
	if err != nil {
		return err
	}
	if err := p.session.SetLevel(ctx, level); err != nil {
		return err
	}
	fmt.Fprintf(p.out, "The level is now %s.\n", p.view().Level)
	return nil
}
