package protocol

import (
	"strings"
	"unicode"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
)

// Mask stands for a password wherever a line is shown.
const Mask = "********"

// Redact returns a client's line as it may be shown or logged. It masks the known
// passwords, and what follows a first word like AI-AI or PASSWORD, in the statement
// or in its comment. It also returns the words that followed, which an answer may quote.
func Redact(line string, known ...string) (shown string, hidden []string) {
	if s, _ := Parse(line, rules.White); s.Verb == AIAI {
		hidden = []string{s.Password}
		s.Password = Mask
		return Hide(s.String(), known...), hidden
	}
	return redactFollowers(Hide(line, known...))
}

func redactFollowers(line string) (shown string, hidden []string) {
	end := secretWordEnd(line)
	if code, comment, found := strings.Cut(line, ";"); end == 0 && found {
		shown, hidden = redactFollowers(comment)
		return code + ";" + shown, hidden
	}
	words := strings.FieldsFunc(line[end:], func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ':' })
	if end == 0 || len(words) == 0 {
		return line, nil
	}
	for _, word := range words {
		if !isLevel(word) {
			hidden = append(hidden, word)
		}
	}
	return line[:end] + " " + Mask, hidden
}

// secretWordEnd returns where a line's first word ends, if a password may follow
// that word, and else zero. It allows for slips such as AI_AI, AI-IA, A1-A1 and PASSWD.
func secretWordEnd(line string) int {
	start := ""
	for i := 0; i < len(line) && len(start) < len("PASS"); i++ {
		if isWordByte(line, i) {
			start += strings.ToUpper(line[i : i+1])
		}
		if start == "PASS" || len(start) == len("AIAI") && strings.Trim(start, "AI1") == "" {
			for isWordByte(line, i) {
				i++
			}
			return i
		}
	}
	return 0
}

// Hide masks each of the secrets wherever it stands in text, unless it is part of a longer word.
func Hide(text string, secrets ...string) string {
	for _, secret := range secrets {
		if secret == "" {
			continue
		}
		parts := strings.Split(text, secret)
		text = parts[0]
		for _, after := range parts[1:] {
			inWord := isWordByte(text, len(text)-1) || isWordByte(after, 0)
			if inWord {
				text += secret + after
			} else {
				text += Mask + after
			}
		}
	}
	return text
}

// isWordByte reports whether text has a letter or a digit at index i.
func isWordByte(text string, i int) bool {
	return 0 <= i && i < len(text) && (unicode.IsLetter(rune(text[i])) || unicode.IsDigit(rune(text[i])))
}

func isLevel(word string) bool {
	_, err := player.ParseLevel(word)
	return err == nil
}
