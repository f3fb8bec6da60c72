package uci

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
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

var (
	numberWords = []string{"perft", "depth", "nodes", "mate", "movetime", "wtime", "btime", "winc", "binc", "movestogo"}
	otherWords  = []string{"infinite", "ponder", "searchmoves"}
)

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
	keyword := ""
	for i, word := range args {
		isNumberWord := slices.Contains(numberWords, word)
		if isNumberWord || slices.Contains(otherWords, word) {
			keyword = word
		}
		switch {
		case isNumberWord:
			n, ok := parseNumber(args[i+1:])
			if !ok {
				return r, fmt.Errorf("go %s needs a number", word)
			}
			r.numbers[word] = n
		case word == "infinite":
			r.infinite = true
		case word == "ponder":
			r.ponder = true
		case keyword == "searchmoves" && word != keyword:
			r.moves = append(r.moves, word)
		}
	}
	return r, nil
}

// parseNumber reads the first word, drops its fraction, and brings it between 0 and maxNumber.
func parseNumber(words []string) (n int64, ok bool) {
	if len(words) == 0 {
		return 0, false
	}
	x, err := strconv.ParseFloat(words[0], 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) || math.IsNaN(x) {
		return 0, false
	}
	return int64(max(0, min(x, maxNumber))), true
}

// limits returns the request's limits other than time.
func (r request) limits() ai.Limits {
	var limits ai.Limits
	depth := int64(math.MaxInt64)
	if plies, ok := r.numbers["depth"]; ok {
		depth = plies
	}
	if moves, ok := r.numbers["mate"]; ok {
		depth = min(depth, depthPerMateMove*moves)
	}
	if depth != math.MaxInt64 {
		limits.Depth = int(max(1, min(depth, ai.MaxDepth)))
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
