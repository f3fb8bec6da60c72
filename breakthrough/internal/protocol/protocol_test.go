package protocol

import (
	"strings"
	"testing"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/rules"
	"gridgames/simpsock"
)

var statements = map[string]string{
	"":                          ";",
	" ; e2 fwd":                 ";",
	"exit":                      "EXIT",
	"\tDisplay ; please":        "DISPLAY",
	"human-ai  hard":            "HUMAN-AI HARD",
	"HUMAN-AI":                  "HUMAN-AI MEDIUM",
	"easy":                      "EASY",
	"e 2 fwd;x":                 "E2 FWD",
	"E2 to d3":                  "E2 LEFT",
	"e2e4":                      "E2 TO E4",
	"e2e1":                      "E2 TO E1",
	"ai-ai Host 1 Pw easy hard": "AI-AI Host 1 Pw EASY HARD",

	"AI-AI h 1  a;  easy b  easy hard ; go":  "AI-AI h 1 a;  easy b EASY HARD",
	"AI-AI [::1] 1 ; easy hard":              "AI-AI ::1 1 ; EASY HARD",
	"AI-AI h 0 p easy hard":                  "the port must be a number from 1 to 65535",
	"AI-AI h 1 easy hard":                    "AI-AI takes a server, a port, a password and two levels (EASY, MEDIUM or HARD)",
	"HUMAN-AI best":                          `"best" is no level: use EASY, MEDIUM or HARD, or 1 to 9`,
	"HUMAN-AI easy easy":                     "HUMAN-AI takes one level and nothing more",
	"1":                                      "EASY",
	"human-ai 7":                             "HUMAN-AI 7",
	"AI-AI h 1 5 9 4":                        "AI-AI h 1 5 HARD MEDIUM",
	"hint line":                              "HINT LINE",
	"setup both 2 e2-e3 E7LEFT":              "SETUP BOTH 2 e2e3 e7f6",
	"SETUP BLACK 9 p7/8/8/8/8/8/8/P7 b a8a7": "SETUP BLACK HARD p7/8/8/8/8/8/8/P7 b a8a7",
	"SETUP WHITE 1 e2e3 e2e3":                "ply 2: there is no piece on E2",
	"SETUP RED 1":                            `"RED" is no seat: use WHITE, BLACK or BOTH`,
	"undo 2":                                 "UNDO takes nothing after it",
	"move":                                   `"move" is no statement: HELP lists them`,
}

func TestParse(t *testing.T) {
	for line, want := range statements {
		s, err := Parse(line, rules.White)
		got := s.String()
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}

func TestTheLongestGameFitsInALine(t *testing.T) {
	// Sixteen pieces can take 88 steps without reaching the far row, and one more wins.
	first, _ := rules.ParseFEN("p1p1p1p1/1p1p1p1p/p1p1p1p1/1p1p1p1p/P1P1P1P1/1P1P1P1P/P1P1P1P1/1P1P1P1P w")
	game := &rules.Game{First: first, History: make([]rules.Move, 2*88+1)}
	line := (&Statement{Verb: Setup, Seat: player.AsWhite, Level: player.Medium, Game: game}).String()
	if len(line) > simpsock.MaxMessage {
		t.Errorf("it takes %d bytes", len(line))
	}
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r != '\t' && (r < ' ' || r > '~') })
}

func FuzzParse(f *testing.F) {
	for line := range statements {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if !printable(line) {
			return
		}
		s, err := Parse(line, rules.White)
		if err != nil {
			if len(err.Error()) > 120 || !printable(err.Error()) {
				t.Fatalf("the reason is %q", err)
			}
		} else if again, err := Parse(s.String(), rules.White); again.String() != s.String() || again.Password != s.Password || err != nil {
			t.Fatalf("%+v is spelled %q, which reads as %+v, %v", s, s, again, err)
		}
	})
}

var acks = map[string]string{
	"Password:": Password, "WELCOME:": Welcome, "ok": OK, "OK ; fine": OK, "BYE": OK,
	"ILLEGAL": Illegal, "Illegal move!": Illegal,
	"E7 FWD": "e7e6", " e7 left ; mine": "e7f6", "e7-d6": "e7d6", "H7 LEFT": "a1a1",
	"; E7 FWD": "", "8 |X|X|": "", "   A B C D E F G H": "", "E7 is my favourite": "", "OKAY then": "",
}

func TestParseAck(t *testing.T) {
	for line, want := range acks {
		a := ParseAck(line)
		got := a.Word
		if a.IsMove {
			m, _ := rules.ParseMove(a.Code(), rules.Black)
			got = m.UCI()
		}
		if got != want || a.IsComment() != (want == "") {
			t.Errorf("%q: got %+v, want %q", line, a, want)
		}
	}
}

func FuzzParseAck(f *testing.F) {
	for line := range acks {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if !printable(line) {
			return
		}
		a := ParseAck(line)
		if a.IsMove && a.Word != "" || !ParseAck(";"+line).IsComment() {
			t.Fatalf("got %+v", a)
		}
		if lower := ParseAck(strings.ToLower(line)); lower.Word != a.Word || lower.IsMove != a.IsMove {
			t.Fatalf("got %+v, but in lower case %+v", a, lower)
		}
	})
}
