package uci

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"gridgames/breakthrough/internal/ai"
)

const (
	// maxNumber caps every number. As milliseconds it is over thirty years, and
	// a few times that still fits a time.Duration.
	maxNumber = 1e12

	// depthPerMateMove is how deep "go mate N" looks for each of the N moves. It is
	// twice their plies, since the search reduces most lines.
	depthPerMateMove = 4
)

var numberWords = []string{"perft", "depth", "nodes", "mate", "movetime", "wtime", "btime", "winc", "binc", "movestogo"}

// A request is what the words of a "go" ask for.
type request struct {
	numbers  map[string]int64 // by the word before each
	moves    []string         // the words after "searchmoves"
	infinite bool
	ponder   bool
}

// parseGo skips unknown words. It fails if a number is missing.
func parseGo(args []string) (request, error) {
	r := request{numbers: map[string]int64{}}
	words, isMove := append(args, ""), false // Every one of args has a word after it.
	for i, word := range args {
		switch {
		case slices.Contains(numberWords, word):
			n, ok := parseNumber(words[i+1])
			if !ok {
				return r, fmt.Errorf("go %s needs a whole number", word)
			}
			r.numbers[word], isMove = n, false
		case word == "infinite":
			r.infinite = true
		case word == "ponder":
			r.ponder = true
		case word == "searchmoves":
			isMove = true
		case isMove:
			r.moves = append(r.moves, word)
		}
	}
	return r, nil
}

// parseNumber drops a number's fraction, and brings it between 0 and maxNumber.
func parseNumber(word string) (n int64, ok bool) {
	whole, fraction, _ := strings.Cut(word, ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	ok = !errors.Is(err, strconv.ErrSyntax) && strings.Trim(fraction, "0123456789") == ""
	return max(0, min(n, maxNumber)), ok
}

// limits returns the request's limits other than time.
func (r request) limits() (limits ai.Limits) {
	if plies, ok := r.numbers["depth"]; ok {
		limits.Depth = int(max(1, min(plies, ai.MaxDepth)))
	}
	if moves, ok := r.numbers["mate"]; ok {
		deepest := int64(cmp.Or(limits.Depth, ai.MaxDepth))
		limits.Depth = int(max(1, min(depthPerMateMove*moves, deepest)))
	}
	if nodes, ok := r.numbers["nodes"]; ok {
		limits.Nodes = max(1, nodes)
	}
	return limits
}

func (r request) duration(word string) (time.Duration, bool) {
	ms, ok := r.numbers[word]
	return time.Duration(ms) * time.Millisecond, ok
}
