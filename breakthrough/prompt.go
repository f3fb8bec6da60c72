package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

const promptHelp = `You are O and go up. A piece steps one square forward, straight or diagonally,
and captures only diagonally. Reach the far row or take every piece to win.

  e2e3, e2 fwd, e2 left, e2 right   move
  moves                             list the legal moves
  hint                              ask for a move, and who stands better
  undo                              take back your last move and the answer
  board                             show the board again
  easy, medium, hard                change the level
  new                               start again
  quit                              leave
`

// hintLimit is for a server that agrees to HINT and then gives none.
const hintLimit = 15 * time.Second

// A prompt lets a person play White against a server.
type prompt struct {
	screen
	keyboard *simpsock.Conn
	typed    bool // input comes from a terminal, which echoes it
	server   *client.Client
	level    protocol.Level
	question string // the prompt, while the cursor stands after it
}

func newPrompt(in *invocation, level protocol.Level) *prompt {
	return &prompt{screen: newScreen(in.stdout), keyboard: simpsock.Attach(in.stdin, nil), typed: isTerminal(in.stdin), level: level}
}

// A mistake is bad input, after which the prompt asks again.
type mistake struct{ error }

func (p *prompt) run(ctx context.Context) error {
	defer p.server.Close()
	err := p.obey(ctx, "new")
	for p.server.Game != nil {
		switch {
		case errors.As(err, new(mistake)) || errors.As(err, new(client.Refusal)) || errors.Is(err, simpsock.ErrBadMessage):
			p.explain(err)
		case err == io.EOF, errors.Is(err, client.ErrClosed) && p.server.Game.Lost():
			p.server.Say(ctx, string(protocol.Exit)) // a courtesy, which may go unheard
			return nil
		case err != nil:
			return err
		}
		var line string
		if line, err = p.ask(ctx); err == nil {
			err = p.obey(ctx, line)
		}
	}
	return fmt.Errorf("cannot start a game: %w", err)
}

// ask returns the next line that is not blank.
func (p *prompt) ask(ctx context.Context) (line string, err error) {
	for line == "" && err == nil {
		if p.typed || p.question == "" {
			p.question = "Your move: "
			if p.server.Game.Lost() {
				p.question = "new, undo or quit: "
			}
			fmt.Fprint(p.out, p.question)
		}
		line, err = p.read(ctx)
		line = strings.Join(strings.Fields(line), " ")
	}
	if p.question = ""; !p.typed || line == "" {
		fmt.Fprintln(p.out, line)
	}
	return line, err
}

// read waits for a line. A person meanwhile hears whatever the server says.
func (p *prompt) read(ctx context.Context) (string, error) {
	if !p.typed {
		return p.keyboard.ReceiveMessage(ctx)
	}
	ctx, stop := context.WithCancel(ctx)
	lost := make(chan error, 1)
	go func() {
		defer stop()
		var err error
		for err == nil {
			_, err = p.server.Listen(ctx)
		}
		lost <- err
	}()
	line, err := p.keyboard.ReceiveMessage(ctx)
	stop()
	if linkErr := <-lost; err == context.Canceled {
		err = linkErr
	}
	return line, err
}

// hear shows the server's comments, but for those that the prompt words itself.
func (p *prompt) hear(a protocol.Ack) {
	bareRefusal := strings.EqualFold(a.Text(), protocol.Illegal)
	if !a.IsComment() && (a.Word != protocol.Illegal || bareRefusal) || a.Text() == "" || strings.HasPrefix(a.Line, protocol.GameOver) {
		return
	}
	text := "Server: " + strings.TrimPrefix(a.Line, "; ")
	if hint, ok := strings.CutPrefix(a.Line, protocol.HintIs+" "); ok {
		text = "Hint: " + hint + "."
	}
	if p.question != "" {
		text = "\n" + text
	}
	fmt.Fprint(p.out, text, "\n", p.question)
}

// obey carries out one line. It returns io.EOF for quit.
func (p *prompt) obey(ctx context.Context, line string) error {
	line, _, _ = strings.Cut(line, ";")
	game := p.server.Game
	switch word := strings.ToLower(strings.TrimSpace(line)); word {
	case "":
	case "quit", "exit":
		return io.EOF
	case "help", "?":
		fmt.Fprint(p.out, promptHelp)
	case "board":
		p.drawGame("", game)
	case "moves":
		p.list(game.Moves())
	case "new":
		if err := p.say(ctx, protocol.Statement{Verb: protocol.HumanAI, Level: p.level}); err != nil {
			return err
		}
		p.drawGame(fmt.Sprintf("You are O, against %s. Move with e2e3 or e2 fwd; help lists the rest.", p.level), p.server.Game)
	case "easy", "medium", "hard":
		level, _ := protocol.ParseLevel(word)
		if err := p.say(ctx, protocol.Statement{Verb: protocol.SetLevel, Level: level}); err != nil {
			return err
		}
		p.level = level
		fmt.Fprintf(p.out, "The level is now %s.\n", level)
	case "undo":
		if len(game.History) == 0 {
			return mistake{errors.New("there is no move to take back")}
		}
		if err := p.say(ctx, protocol.Statement{Verb: protocol.Undo}); err != nil {
			return err
		}
		p.drawGame("Your move is taken back.", game)
	case "hint":
		return p.hint(ctx)
	default:
		return p.move(ctx, strings.TrimSpace(line))
	}
	return nil
}

func (p *prompt) say(ctx context.Context, s protocol.Statement) error {
	return p.server.Say(ctx, s.String())
}

func (p *prompt) hint(ctx context.Context) error {
	if p.server.Game.Lost() {
		return mistake{errors.New("the game is over")}
	}
	if err := p.say(ctx, protocol.Statement{Verb: protocol.Hint}); err != nil {
		return err
	}
	_, err := p.server.Until(ctx, hintLimit, func(a protocol.Ack) bool { return strings.HasPrefix(a.Line, protocol.HintIs) })
	if errors.Is(err, client.ErrSilent) {
		return mistake{errors.New("no hint has come yet; it will be shown if it does")}
	}
	return err
}

// move plays White's move and waits for Black's.
func (p *prompt) move(ctx context.Context, text string) error {
	game := p.server.Game
	before, played := game.Position, len(game.History)
	m, err := rules.ParseMove(text, rules.White)
	if err == rules.ErrNotMove {
		return mistake{fmt.Errorf("%.30q is no move or command: try e2e3, or help", text)}
	}
	after, illegal := before.Play(m)
	if err = cmp.Or(err, illegal); err != nil {
		return mistake{err}
	}
	if err := p.say(ctx, protocol.Statement{Verb: protocol.Play, Move: m}); err != nil {
		return err
	}
	p.drawMove(before, m)
	if after.Lost() {
		return nil
	}
	if err := p.server.Await(ctx); err != nil {
		return err
	}
	p.drawMove(after, game.History[played+1])
	return nil
}
