package game

import (
	"strings"

	"gridgames/battleship/internal/rules"
)

// A Kind tells messages apart. The four replies are one kind.
type Kind uint8

const (
	Ready Kind = iota
	Attack
	Answer
)

func (k Kind) String() string { return [...]string{"READY", "ATTACK", "a reply"}[k] }

// A Message is a line of the protocol.
type Message struct {
	Kind  Kind
	Cell  rules.Cell  // of an Attack
	Reply rules.Reply // of an Answer
}

// String spells the message exactly as the assignment does.
func (m Message) String() string {
	switch m.Kind {
	case Ready:
		return "READY"
	case Attack:
		return "ATTACK " + m.Cell.String()
	}
	return m.Reply.String()
}

// ParseMessage reads a message in any letter case and spacing.
func ParseMessage(line string) (m Message, ok bool) {
	line = strings.ToUpper(strings.Join(strings.Fields(line), " "))
	name, isAttack := strings.CutPrefix(line, "ATTACK ")
	if isAttack {
		cell, err := rules.ParseCell(name)
		return Message{Kind: Attack, Cell: cell}, err == nil
	}
	for reply := rules.Miss; reply <= rules.Done; reply++ {
		if line == reply.String() {
			return Message{Kind: Answer, Reply: reply}, true
		}
	}
	return Message{Kind: Ready}, line == "READY"
}
