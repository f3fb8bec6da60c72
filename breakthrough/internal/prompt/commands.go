package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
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
  swap, two, white, black           change sides, play both, or play one again
  review, review N                  see the game's lessons, or your move N
  retry, retry N                    practise the lessons, or play from move N
  puzzle [N]                        find a win in N moves, from 2 to 6
  next, play                        go to the next exercise, or play on from it
  back                              leave a retry or a puzzle for your game
  save FILE, games FILE             add the game to a file, or list its games
  load FILE [N]                     go on from its last game, or its Nth
  ai-ai HOST PORT LEVEL LEVEL       watch this server play another
  resign, new, quit                 give up, start again, or leave

The guide to good play is breakthrough/docs/learning.md.
`

// examples are first moves.
var examples = [...]string{rules.White: "e2e3", rules.Black: "e7e6"}

// obey carries out one line. It returns io.EOF for quit.
func (p *Prompt) obey(ctx context.Context, l line) error {
	switch l.verb {
	case "":
		return nil
	case "save":
		return p.save(ctx, l)
	case "load":
		return p.load(l)
	case "games":
		return p.listGames(l)
	case "ai-ai":
		return p.match(ctx, l)
	case "review":
		return p.review(ctx, l.rest)
	case "retry":
		return p.retry(ctx, l.rest)
	case "puzzle":
		return p.puzzle(ctx, l.rest)
	case "level":
		return p.setLevel(l.rest)
	}

	s := p.session
	switch word := strings.ToLower(l.text); word {
	case "quit", "exit":
		return io.EOF
	case "help", "?":
		fmt.Fprint(p.out, help)
	case "board":
		p.draw(task(p.view.Exercise))
	case "moves":
		p.list(&p.view.Board)
	case "new":
		return p.newGame(ctx)
	case "undo":
		return p.step(s.Undo, "taken back.")
	case "redo":
		return p.step(s.Redo, "played again.")
	case "back":
		return p.back()
	case "next":
		return p.next(ctx)
	case "play", "play on":
		return p.drawSeats("The game goes on. ", s.PlayOn(ctx))
	case "resume":
		if p.view.Link == nil {
			return errors.New("the server is not lost, so there is nothing to resume")
		}
		return p.drawSeats("You are logged in again. ", p.Login(ctx, p.view.Server))
	case "swap":
		return p.drawSeats("", s.Swap(ctx))
	case "white", "black", "two":
		seat, _ := player.ParseSeat(strings.Replace(word, "two", "both", 1))
		return p.drawSeats("", s.Sit(ctx, seat))
	case "resign":
		return p.resign()
	case "hint":
		return p.hint(ctx)
	default:
		if _, err := player.ParseLevel(word); err == nil {
			return p.setLevel(word)
		}
		return p.move(ctx, l)
	}
	return nil
}

func (p *Prompt) newGame(ctx context.Context) error {
	if err := p.session.NewGame(ctx, 0, 0); err != nil {
		return err
	}
	p.drawNewGame()
	return nil
}

func (p *Prompt) drawNewGame() {
	v := p.view
	example := examples[v.Mover()]
	p.draw(fmt.Sprintf("%s Move with %s or %.2[2]s fwd; help lists the rest.", seats(v), example))
}

// drawSeats says who plays what, unless the call that was to change that has failed.
func (p *Prompt) drawSeats(news string, err error) error {
	if err == nil {
		p.draw(news + seats(p.view))
	}
	return err
}

// move judges a move before it is sent, so that the reason is ours whatever the server.
func (p *Prompt) move(ctx context.Context, l line) error {
	v := p.view
	m, err := rules.ParseMove(l.text, v.Mover())
	if err == rules.ErrNotMove {
		word, _, _ := strings.Cut(p.shown(l.whole), " ") // The rest may be a mistyped ai-ai's password.
		return fmt.Errorf("%.30q is no move or command: try %s, or help", word, examples[v.Mover()])
	} else if err != nil {
		return err
	}
	if v.Exercise != nil {
		return p.answer(ctx, m)
	}
	if _, err := v.Board.Position.Play(m); err != nil && len(v.Legal()) > 0 {
		return err
	}
	if err := p.session.Move(ctx, m); err != nil {
		return err
	}
	p.drawMove()
	return nil
}

// step makes a call that undoes or redoes. A board that is before the end of its game says so itself, in place of a caption.
func (p *Prompt) step(call func() error, done string) error {
	plies, wasLookingBack := len(p.view.Board.History), p.view.IsLookingBack()
	if err := call(); err != nil {
		return err
	}
	switch {
	case p.view.IsLookingBack():
		p.draw("")
	case wasLookingBack || p.view.Board.Resigned():
		p.draw("This is the end of the game.")
	case len(p.view.Board.History) == plies:
		p.draw("The resignation is taken back.")
	default:
		p.draw("Your move is " + done)
	}
	return nil
}

func (p *Prompt) resign() error {
	if err := p.session.Resign(); err != nil {
		return err
	}
	fmt.Fprint(p.out, result(p.view))
	return nil
}

func (p *Prompt) hint(ctx context.Context) error {
	if err := p.stoppable(ctx, p.session.Hint); err != nil {
		return err
	}
	if e := p.view.Exercise; e != nil {
		fmt.Fprintln(p.out, e.Hint())
	} else {
		p.showHint()
	}
	return nil
}

func (p *Prompt) setLevel(word string) error {
	level, err := player.ParseLevel(word)
	if err != nil {
		return err
	}
	p.session.SetLevel(level)
	fmt.Fprintf(p.out, "The level is now %s.\n", level)
	return nil
}

// match has our server play White against another, and draws the game until it ends or Ctrl-C stops it.
// The line is the protocol's AI-AI, but that the password is asked for if it is left out.
func (p *Prompt) match(ctx context.Context, l line) error {
	statement, err := protocol.Parse(l.whole, rules.White)
	if words := strings.Fields(l.rest); err != nil && len(words) == 4 {
		statement, err = protocol.Parse(fmt.Sprintln(l.verb, words[0], words[1], protocol.Mask, words[2], words[3]), rules.White)
	}
	if err != nil {
		return errors.New("ai-ai takes a host, a port and two levels, as in ai-ai localhost 3150 hard easy")
	}
	other := client.Server{Address: statement.Address(), Password: statement.Password}
	if other.Password == protocol.Mask {
		if other.Password, err = p.askPassword(ctx); err != nil {
			return err
		}
	}

	err = p.stoppable(ctx, func(ctx context.Context) error {
		if err := p.session.Match(ctx, other, statement.Level, statement.TheirLevel); err != nil {
			return err
		}
		fmt.Fprintf(p.out, "%s plays %s.\n", playerName(p.view, rules.White), playerName(p.view, rules.Black))
		return p.followServer(ctx)
	})
	if err == errStopped {
		p.session.HangUp() // Only the end of its link stops AI-AI.
	}
	return err
}
