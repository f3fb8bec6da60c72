package check

import (
	"context"
	"io"
	"maps"
	"net"
	"strings"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/client"
	"gridgames/breakthrough/internal/server"
)

// A flaw must give one row a verdict, and may keep some others from being tried.
type outcome struct {
	row      row
	verdict  Verdict
	notTried int
}

var flaws = map[string]outcome{
	// The assignment allows these.
	"":                      {},
	"plays to win":          {},
	"acknowledges comments": {},
	"exits in silence":      {},
	"hangs up at the end":   {},

	"is not running":             {rowGreeting, Failed, 31},
	"does not greet":             {rowGreeting, Failed, 0},
	"welcomes in other words":    {rowPassword, Failed, 0},
	"starts in silence":          {rowStart, Failed, 0},
	"never moves":                {rowMove, Failed, 24},
	"refuses EASY":               {rowEasy, Failed, 0},
	"refuses MEDIUM":             {rowMedium, Failed, 0},
	"hangs at HARD":              {rowHard, Failed, 0},
	"exchanges White's sides":    {rowWhiteSides, Failed, 0},
	"draws nothing":              {rowDisplay, Failed, 0},
	"draws the start":            {rowDisplay, Failed, 0},
	"draws captures wrongly":     {rowDisplay, Failed, 0},
	"never hides the board":      {rowDisplay, Failed, 0},
	"undoes nothing":             {rowUndo, Failed, 2},
	"undoes only its own move":   {rowUndo, Failed, 2},
	"undoes in silence":          {rowUndo, Failed, 2},
	"undoes only nine":           {rowTenUndos, Failed, 0},
	"moves from an empty square": {rowEmptySquare, Failed, 0},
	"moves Black's piece":        {rowOpponents, Failed, 0},
	"moves onto its own":         {rowOntoOwn, Failed, 0},
	"moves off the edge":         {rowOffEdge, Failed, 0},
	"captures straight":          {rowStraight, Failed, 0},
	"refuses comments":           {rowComment, Failed, 0},
	"obeys comments":             {rowComment, Failed, 0},
	"moves illegally":            {rowGame, Failed, 1},
	"refuses captures":           {rowGame, Failed, 1},
	"plays on":                   {rowEnd, Failed, 0},
	"exchanges Black's sides":    {rowBlackSides, Failed, 0},
	"does not exit":              {rowExit, Failed, 0},
	"takes one client":           {rowSecondClient, Failed, 10},
	"knows only capitals":        {rowCase, Failed, 0},
	"knows no capitals":          {rowCase, Failed, 0},
	"keeps the CR":               {rowLineEnds, Failed, 0},
	"takes any password":         {rowWrongPassword, Failed, 0},
	"takes a password's start":   {rowWrongPassword, Failed, 0},
	"asks again":                 {rowWrongPassword, Failed, 0},
	"stops at a wrong password":  {rowWrongPassword, Failed, 4},
	"crashes at an early UNDO":   {rowEarlyUndo, Failed, 3},
	"crashes at nonsense":        {rowNonsense, Failed, 2},
	"repeats raw bytes":          {rowUnprintable, Failed, 0},
	"crashes at a long line":     {rowOverlong, Failed, 0},
	"has no AI-AI":               {rowAIAI, Failed, 0},
	"asks for its own level":     {rowAIAI, Failed, 0},
	"relays only its own moves":  {rowAIAI, Failed, 0},

	"needs the level again":      {rowStart, Warned, 0},
	"moves before its OK":        {rowMove, Warned, 0},
	"has no column H":            {rowColumnH, Warned, 0},
	"shows boards unasked":       {rowDisplay, Warned, 0},
	"names no winner":            {rowEnd, Warned, 0},
	"needs CR LF":                {rowLineEnds, Warned, 0},
	"loses a second statement":   {rowTogether, Warned, 0},
	"acknowledges nonsense":      {rowNonsense, Warned, 0},
	"splits a long line":         {rowOverlong, Warned, 0},
	"drops a long line's client": {rowOverlong, Warned, 0},
	"greets with no line end":    {rowGrammar, Warned, 0},
	"sends NUL":                  {rowGrammar, Warned, 0},
	"draws plainly":              {rowGrammar, Warned, 0},
	"adds OK to ILLEGAL":         {rowGrammar, Warned, 0},
	"spells moves otherwise":     {rowGrammar, Warned, 1},
}

func checkFake(f *fake, withAIAI bool) Report {
	config := Config{Address: "fake:1", Password: secret, Limit: time.Hour, Dial: f.dial, quiet: time.Millisecond}
	if withAIAI {
		config.Listen = f.listen
	}
	return Run(context.Background(), config)
}

func TestAFlawShowsInItsOwnRow(t *testing.T) {
	for flaw, want := range flaws {
		t.Run(flaw, func(t *testing.T) {
			t.Parallel()
			f := &fake{flaw: flaw}
			report := checkFake(f, flaw == "" || want.row == rowAIAI)
			got := map[row]Verdict{}
			for _, r := range report.Results {
				isGrammarToo := r.Title == string(rowGrammar) && want.verdict == Failed // as are raw bytes, and other words
				if r.Verdict > NotTried && !(isGrammarToo && r.Verdict == Warned) {
					got[row(r.Title)] = r.Verdict
				}
			}
			wanted := map[row]Verdict{want.row: want.verdict}
			delete(wanted, "")
			if !maps.Equal(got, wanted) || report.Count(NotTried) > want.notTried {
				t.Errorf("want %+v, and got:\n%v", want, report)
			}
			if f.most > 1 || f.open != 0 || strings.Contains(report.String(), secret[:5]) {
				t.Errorf("it had %d connections at once and left %d, and it says:\n%v", f.most, f.open, report)
			}
		})
	}
}

func TestEveryRowHasAFlaw(t *testing.T) {
	tested := map[row]bool{}
	for _, o := range flaws {
		tested[o.row] = true
	}
	for _, r := range checkFake(&fake{flaw: "has no AI-AI"}, true).Results {
		if !tested[row(r.Title)] {
			t.Errorf("no flaw is for %q", r.Title)
		}
	}
}

func TestAReportShowsTheExchangeAsText(t *testing.T) {
	got := checkFake(&fake{flaw: "repeats raw bytes"}, false).String()
	want := `    sent      A\x01\x1b[7m\x7f\x80\xfeB
    expected  that only printable characters are sent back
    came      ILLEGAL
              ; A\x01\x1b[7m\x7f\x80\xfeB
pass       an overlong line is survived
`
	if !strings.Contains(got, want) || !strings.HasSuffix(got, "\nfake:1: 30 passed, 1 warned, 1 failed, 0 not tried\n") {
		t.Errorf("got:\n%s", got)
	}
}

func listen(host string) (net.Listener, error) { return net.Listen("tcp", host+":0") }

func TestOurServerPasses(t *testing.T) {
	t.Parallel()
	listener, err := listen("127.0.0.1")
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s := &server.Server{Password: secret, Engine: ai.NewEngine(0, 1000, ai.NewSmallTable()), MaxClients: 9, Dial: client.TCP}
	go s.Serve(ctx, listener)
	report := Run(ctx, Config{Address: listener.Addr().String(), Password: secret, Limit: 10 * time.Minute, Dial: client.TCP, Listen: listen, quiet: 10 * time.Millisecond})
	if report.Count(Passed) != len(report.Results) {
		t.Errorf("got:\n%v", report)
	}
}

func TestNoServerOutlastsTheLimit(t *testing.T) {
	for name, babble := range map[string]string{"silence": "", "comments": "; hm\n", "one line": "x", "OKs": "PASSWORD\nWELCOME\nOK\n"} {
		dial := func(context.Context, string) (net.Conn, error) {
			near, far := net.Pipe()
			go io.Copy(io.Discard, far)
			go func() {
				for err := error(nil); err == nil && babble != ""; {
					_, err = io.WriteString(far, babble)
				}
			}()
			return near, nil
		}
		report := Run(context.Background(), Config{Password: secret, Limit: 100 * time.Millisecond, Dial: dial})
		if report.Count(Passed) > 4 || len(report.String()) > 20_000 {
			t.Errorf("%s: got:\n%v", name, report)
		}
	}
}
