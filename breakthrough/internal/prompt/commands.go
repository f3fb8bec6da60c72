package prompt

import (
	"context"
	"fmt"
	"io"
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
)

const help = `O is White and moves first; X is Black. A piece steps one square forward,
straight or diagonally, and captures only diagonally. Reach the far row or take
every piece to win.

  e2e3, e2 fwd, e2 left, e2 right   move
  moves                             list the legal moves
  hint                              ask for a move, the chances and the line
  undo, redo                        take back a move, or play it again
  board                             show the board again
  easy, medium, hard, 1 to 9        change the level
  swap                              change sides
  two, white, black                 play both sides, or one again
  resign                            give the game up
  review                            judge every move so far
  retry [N]                         go back to your move N, or to your worst
  save FILE                         add the game to a file
  load FILE [N]                     go on from its last game, or its Nth
  new                               start again
  quit                              leave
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
		return p.save(argument)
	case "load":
		return p.load(ctx, argument)
	case "retry":
		return p.retry(ctx, argument)
	case "level":
		return p.setLevel(ctx, argument)
	}

	switch word := strings.ToLower(line); word {
	case "quit", "exit":
		return io.EOF
	case "help", "?":
		fmt.Fprint(p.out, help)
	case "board":
		p.draw("", p.view())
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
	case "swap":
		return p.drawSeats(p.session.Swap(ctx))
	case "white":
		return p.drawSeats(p.session.Sit(ctx, protocol.AsWhite))
	case "black":
		return p.drawSeats(p.session.Sit(ctx, protocol.AsBlack))
	case "two":
		return p.drawSeats(p.session.Sit(ctx, protocol.AsBoth))
	case "resign":
		return p.resign()
	case "hint":
		return p.hint(ctx)
	case "review":
		return p.review(ctx)
	default:
		if _, err := protocol.ParseLevel(word); err == nil {
			return p.setLevel(ctx, word)
		}
		return p.move(ctx, line)
	}
	return nil
}

// begin starts a new game, or a loaded one.
func (p *Prompt) begin(ctx context.Context, start Start) error {
	if start.Record != nil {
		return p.open(ctx, start)
	}
	old := p.view()
	if err := p.session.NewGame(ctx, start.Seat, start.Level); err != nil {
		return err
	}
	p.printUnsaved(old.Records()...)
	v := p.view()
	example := "e2e3 or e2 fwd"
	if v.Seat == protocol.AsBlack {
		example = "e7e6 or e7 fwd"
	}
	p.draw(fmt.Sprintf("%s Move with %s; help lists the rest.", seats(v), example), v)
	return nil
}

// drawSeats shows the outcome of a change of seat, or returns its error.
func (p *Prompt) drawSeats(err error) error {
	if err == nil {
		p.draw(seats(p.view()), p.view())
	}
	return err
}

// move judges a move before it is sent, so that the reason is ours whatever the server.
func (p *Prompt) move(ctx context.Context, text string) error {
	before := p.view()
	m, err := rules.ParseMove(text, before.Mover())
	if err == rules.ErrNotMove {
		example := [...]string{rules.White: "e2e3", rules.Black: "e7e6"}[before.Mover()]
		return fmt.Errorf("%.30q is no move or command: try %s, or help", strings.Join(strings.Fields(text), " "), example)
	} else if err != nil {
		return err
	}
	if err := before.Game.Play(m); err != nil {
		return err
	}
	if err := p.session.Move(ctx, m); err != nil {
		return err
	}
	p.drawMove(p.view())
	p.compareWithReview()
	return nil
}

func (p *Prompt) undo(ctx context.Context) error {
	plies := len(p.view().Game.History)
	if err := p.session.Undo(ctx); err != nil {
		return err
	}
	caption := "Your move is taken back."
	if len(p.view().Game.History) == plies {
		caption = "The resignation is taken back."
	}
	p.draw(caption, p.view())
	return nil
}

func (p *Prompt) redo(ctx context.Context) error {
	if err := p.session.Redo(ctx); err != nil {
		return err
	}
	p.draw("Your move is played again.", p.view())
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
	p.showHint(p.view())
	return nil
}

func (p *Prompt) setLevel(ctx context.Context, word string) error {
	level, err := protocol.ParseLevel(word)
	if err != nil {
		return err
	}
	if err := p.session.SetLevel(ctx, level); err != nil {
		return err
	}
	fmt.Fprintf(p.out, "The level is now %s.\n", p.view().Level)
	return nil
}
