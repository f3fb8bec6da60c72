package protocol

import (
	"errors"
	"slices"
	"strings"

	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

// Mask stands for a password wherever a line is shown.
const Mask = "********"

// CheckPassword returns an error unless a password can be sent.
func CheckPassword(password string) error {
	unprintable := func(r rune) bool { return r != '\t' && (r < ' ' || r > '~') }
	switch {
	case strings.TrimSpace(password) == "":
		return errors.New("the password is empty")
	case strings.ContainsFunc(password, unprintable) || len(password) > simpsock.MaxMessage:
		return errors.New("a password is one line of plain ASCII")
	}
	return nil
}

// Passwords are those that a program has been given, and must not show.
type Passwords []string

// With returns a new list that also has a password.
func (known Passwords) With(password string) Passwords {
	password = strings.TrimSpace(password)
	if password == "" || slices.Contains(known, password) {
		return known
	}
	return append(slices.Clip(known), password)
}

// Redact returns a client's line as it may be shown. It masks the known passwords, and
// the one in AI-AI, even in a comment. Any word of a faulty AI-AI may be its password.
func (known Passwords) Redact(line string) string {
	s, _ := Parse(line, rules.White)
	code, comment, hasComment := strings.Cut(line, ";")
	commented, _ := Parse(comment, rules.White)
	switch {
	case s.Verb == AIAI:
		s.Password = Mask
		line = s.String()
	case StartsAIAI(code) && len(strings.TrimSpace(line)) > len(AIAI):
		line = string(AIAI) + " " + Mask
	case hasComment && commented.Verb == AIAI:
		line = code + "; " + known.Redact(comment)
	}
	return known.Hide(line)
}

// StartsAIAI reports whether a line's first word is AI-AI.
func StartsAIAI(line string) bool {
	line = strings.ToUpper(strings.TrimSpace(line))
	return strings.HasPrefix(line, string(AIAI)) && !isWordByte(line, len(AIAI))
}

// Hide masks each password wherever it stands in text, unless it is part of a longer word.
func (known Passwords) Hide(text string) string {
	for _, password := range known {
		parts := strings.Split(text, password)
		text = parts[0]
		for _, after := range parts[1:] {
			inWord := isWordByte(text, len(text)-1) || isWordByte(after, 0)
			if inWord {
				text += password + after
			} else {
				text += Mask + after
			}
		}
	}
	return text
}

// isWordByte reports whether text has a letter or a digit at index i.
func isWordByte(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	b := text[i]
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '0' <= b && b <= '9'
}
