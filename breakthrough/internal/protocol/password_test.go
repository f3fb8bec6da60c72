package protocol

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

func TestRedact(t *testing.T) {
	for line, want := range map[string]string{
		"e2 fwd ; a fine move, I think":  "e2 fwd ; a fine move, I think",
		"; passed pawn on e4":            "; passed pawn on e4",
		"; AI-AI is next":                "; AI-AI is next",
		"a1 a1 ; a move":                 "a1 a1 ; a move",
		"SETUP BLACK 5 e2e3 e7e6":        "SETUP BLACK 5 e2e3 e7e6",
		"ai-ai":                          "ai-ai",
		"ai-ai h 1 hush hush 3 9 ; hush": "AI-AI h 1 ******** 3 HARD",
		"AI-AI h 1.0 hush EASY HARD":     "AI-AI ********",
		"AI-AI hush":                     "AI-AI ********",
		"AI-AI:h:1:hush EASY HARD HARD":  "AI-AI ********",
		"UNDO ; ai-ai h 1 hush 1 1":      "UNDO ; AI-AI h 1 ******** EASY EASY",
		"sesame ; x":                     "******** ; x",
		"PASSWORD sesame":                "PASSWORD ********",
	} {
		if got := (Passwords{"sesame"}).Redact(line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestNoErrorQuotesThePasswordOfAFaultyAIAI(t *testing.T) {
	for _, line := range []string{"AI-AI h 1.0 hush EASY HARD", "AI-AI [] 1 hush 1 1", "AI-AI:h:1:hush EASY HARD HARD", "AI-IA h 1 hush 1 1"} {
		if _, err := Parse(line, rules.White); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: the reason is %v", line, err)
		}
	}
}

func TestHideLeavesLongerWordsAlone(t *testing.T) {
	known := Passwords{}.With("a").With(" ")
	if got, want := known.Hide("a bad 'a' cat a"), "******** bad '********' cat ********"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
