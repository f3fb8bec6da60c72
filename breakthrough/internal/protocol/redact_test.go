package protocol

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/rules"
)

func TestRedact(t *testing.T) {
	for line, want := range map[string]string{
		"e2 fwd ; a fine move, I think":  "e2 fwd ; a fine move, I think",
		"B8 FORWARD":                     "B8 FORWARD",
		"SETUP BLACK 5 e2e3 e7e6":        "SETUP BLACK 5 e2e3 e7e6",
		"ai-ai h 1 hush hush 3 9 ; hush": "AI-AI h 1 ******** 3 HARD",
		"AI-AI h 1.0 hush EASY HARD":     "AI-AI ********",
		"AI-AI hush":                     "AI-AI ********",
		"AI_AI,h,1,hush":                 "AI_AI ********",
		"AI-AI:h:1:hush EASY HARD HARD":  "AI-AI ********",
		"A1-A1 h hush":                   "A1-A1 ********",
		"AI-IA h hush":                   "AI-IA ********",
		"Password: hush":                 "Password ********",
		"; passwd hush":                  "; passwd ********",
		"PASSWORD":                       "PASSWORD",
		"sesame ; x":                     "******** ; x",
		"H2 FORWARD ; a move":            "H2 FORWARD ; a move",
		"how do I move":                  "how do I move",
		"a1 a2 ; a move":                 "a1 a2 ; a move",
		"UNDO ; AI AI h 1 hush 1 1":      "UNDO ; AI AI ********",
	} {
		got, hidden := Redact(line, "sesame")
		if got != want || strings.Contains(Hide("you said "+line, hidden...), "1 hush") {
			t.Errorf("%q: got %q without %q, want %q", line, got, hidden, want)
		}
		if _, err := Parse(line, rules.White); err != nil && strings.Contains(err.Error(), "hush") {
			t.Errorf("%q: the reason is %q", line, err)
		}
	}
}

func TestHideLeavesLongerWordsAlone(t *testing.T) {
	if got, want := Hide("a bad 'a' cat a", "a", ""), "******** bad '********' cat ********"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
