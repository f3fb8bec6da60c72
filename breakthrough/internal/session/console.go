package session

import (
	"context"
	"errors"

	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/protocol"
)

// Display has the server start or stop sending boards.
func (s *Session) Display(ctx context.Context) error {
	return s.tell(ctx, &protocol.Statement{Verb: protocol.Display})
}

// Say sends a typed line as it stands, and follows what it does to the game. It is for the
// server to refuse what makes no sense, but for a faulty AI-AI, whose password it might quote.
func (s *Session) Say(ctx context.Context, line string) error {
	v := &s.view
	statement, err := protocol.Parse(line, v.Board.Turn)
	statement.Typed = line
	v.Passwords = v.Passwords.With(statement.Password)
	switch verb := statement.Verb; {
	case line == "", err != nil && protocol.StartsAIAI(line):
		return err
	case verb == protocol.HumanAI || verb == protocol.Setup || verb == protocol.AIAI:
		return s.start(ctx, statement)
	case verb == protocol.Exit:
		s.Leave(ctx)
		return nil
	case verb == protocol.Play && v.hasBegun():
		return s.play(ctx, statement)
	case verb == protocol.Undo && (v.Watching() || v.Board.Resigned() || v.Exercise != nil):
		return s.Undo()
	}

	s.saidPassword = err != nil && v.Passwords.Hide(line) != line
	err = s.tell(ctx, statement)
	if s.saidPassword && errors.As(err, new(client.Refusal)) {
		err = client.Refusal{}
	}
	s.saidPassword = false
	switch {
	case err == nil && statement.Verb == protocol.Undo:
		return s.Undo()
	case err == nil && statement.Verb == protocol.SetLevel:
		s.SetLevel(statement.Level)
	}
	return err
}

// tell sends a statement. If the server can be given the game on the board, it is given that first.
func (s *Session) tell(ctx context.Context, statement *protocol.Statement) error {
	v := &s.view
	var err error
	switch {
	case v.isRunning() && statement.Verb != protocol.Display && statement.Verb != protocol.Remark:
		return errors.New("the server answers only DISPLAY and EXIT until AI-AI has ended")
	case v.isRunning():
		err = s.link.Do(ctx, statement)
		return s.settle(errors.Join(err, s.follow()))
	case v.hasBegun() && statement.Verb != protocol.Remark:
		err = s.agree(ctx, &v.Game)
	default:
		err = s.Resume(ctx)
	}
	if err != nil && !errors.Is(err, client.ErrNoSetup) {
		return err
	}
	return s.settle(s.link.Do(ctx, statement))
}

// log passes a line of the conversation on, without its passwords.
func (s *Session) log(line client.Line) {
	switch {
	case line.Kind == client.Sent:
		line.Text = s.view.Passwords.Redact(line.Text)
	case s.saidPassword && line.Text != protocol.Illegal && line.Text != protocol.OK:
		line.Text = protocol.Mask // It may quote a part of the password.
	default:
		line.Text = s.view.Passwords.Hide(line.Text)
	}
	s.listener.Log(line)
}
