// Package player says who plays a game: the sides that a person holds, and the
// level at which the computer plays the other.
package player

import (
	"fmt"
	"strconv"
	"strings"
)

// A Level is how well the computer plays, from Easy to Hard. Zero is no level.
type Level uint8

// These are the levels that have names, and that every server has.
const (
	Easy   Level = 1
	Medium Level = 4
	Hard   Level = 9
)

// ParseLevel reads a level's number, or its name in any case.
func ParseLevel(word string) (Level, error) {
	for level := Easy; level <= Hard; level++ {
		if strings.EqualFold(word, level.String()) || word == strconv.Itoa(int(level)) {
			return level, nil
		}
	}
	return 0, fmt.Errorf("%.20q is no level: use EASY, MEDIUM or HARD, or 1 to 9", word)
}

// String returns the level's name or, if it has none, its number.
func (l Level) String() string {
	switch l {
	case 0:
		return ""
	case Easy:
		return "EASY"
	case Medium:
		return "MEDIUM"
	case Hard:
		return "HARD"
	}
	return strconv.Itoa(int(l))
}

// Named returns the nearest of the three levels that have names.
func (l Level) Named() Level {
	switch {
	case l <= (Easy+Medium)/2:
		return Easy
	case l <= (Medium+Hard)/2:
		return Medium
	}
	return Hard
}

// Title returns the level as a player's name: "EASY" or "Level 5".
func (l Level) Title() string {
	if l == l.Named() {
		return l.String()
	}
	return "Level " + l.String()
}

// MarshalText spells the level as String does.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }
