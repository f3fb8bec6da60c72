package tournament

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// sheet returns the standings as tab-separated lines, for a spreadsheet.
func (t Table) sheet() []byte {
	out := []byte("Entry\tWon\tLost\tRate %\tLow %\tHigh %\tShots a win\tForfeits\tFirst reason\n")
	for _, r := range t {
		s := r.counted
		low, high := s.interval()
		var first reason
		if len(r.total.forfeits) > 0 {
			first = r.total.forfeits[0].reason
		}
		out = fmt.Appendf(out, "%s\t%d\t%d\t%.1f\t%.0f\t%.0f\t%s\t%d\t%s\n",
			asText(r.name), s.won, s.lost, 100*s.rate(), 100*low, 100*high, s.shotsAWin(), r.total.forfeited(), first)
	}
	return out
}

// valueWords are no text to a spreadsheet, alone or with a number after them.
const valueWords = `true false jan january feb february mar march apr april may jun june jul july
	aug august sep sept september oct october nov november dec december`

// asText puts ' before a name that a spreadsheet would take for a formula, a
// number, a date or the start of a quotation.
func asText(name string) string {
	word := strings.TrimRight(strings.ToLower(name), "0123456789 -.,")
	if strings.IndexFunc(name, unicode.IsLetter) != 0 || slices.Contains(strings.Fields(valueWords), word) {
		return "'" + name
	}
	return name
}
