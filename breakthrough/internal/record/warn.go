package record

import (
	"fmt"
	"strings"
)

// The checks in this file find text that can be read, but may have meant another game.

func (p *parser) warn(line int, format string, args ...any) {
	if len(p.Warnings) < maxWarnings {
		p.Warnings = append(p.Warnings, fmt.Sprintf("line %d: ", line)+fmt.Sprintf(format, args...))
	}
}

// checkStart warns of a game with no tags that starts in the middle of a line, since a
// stray * or 1 may have cut it from the game before. A number in a list may precede it.
func (p *parser) checkStart(start scanner) {
	isListed := start.lastKind == numberToken
	first := start.next()
	if !first.startsLine() && first.kind != tagToken && !isListed {
		p.warn(first.line, "a new game starts at %.20q, since a result or the number 1 parts it from the text before", first.text)
	}
}

// checkRemark warns of a comment that holds the game's next numbered move, or that starts with a legal one.
func (p *parser) checkRemark(remark token) {
	if p.isClosed || p.resigned || p.Game.Over() {
		return
	}
	plies := len(p.Game.History)
	text := strings.TrimSpace(remark.text[1:])
	s := newScanner(text)
	var previous token
	for t := s.next(); t.kind != endToken; t = s.next() {
		if t.kind == moveToken {
			number := previous.number()
			isNext := previous.kind == numberToken && (number == p.Game.MoveNumber(plies) || number == p.Game.MoveNumber(plies+1))
			if isNext || previous.kind == endToken && p.isLegal(t.text) {
				p.warn(remark.line, "%.30q is not played, since %c starts a comment", text, remark.text[0])
				return
			}
		}
		previous = t
	}
}

func (p *parser) isLegal(move string) bool {
	game := p.Game
	_, err := game.PlayText(move)
	return err == nil
}

// checkProse looks at a line of prose within a game. It warns at once if the line names
// a square or a result, and leaves any other for checkSequence or checkEnd.
func (p *parser) checkProse(prose token) {
	hasMoves := len(p.Game.History) > 0
	if p.isClosed || !hasMoves && !p.hasTags {
		return
	}
	isPlaying := hasMoves && !p.resigned && !p.Game.Over()
	switch {
	case isPlaying && mentionsSquare(prose.text):
		p.warnOfNoMove(prose)
	case isPlaying && p.result == "" && mentionsResult(prose.text):
		p.warn(prose.line, "%.30q is skipped: to count, a result must stand alone or after the moves", prose.text)
	case p.skipped.kind == endToken:
		p.skipped = prose
	}
}

// checkEnd warns of prose that stands where the game's next move could, unless it may be the next game's heading.
func (p *parser) checkEnd() {
	if p.skipped.kind != proseToken || p.resigned || p.Game.Over() {
		return
	}
	if len(p.Game.History) == 0 || !isHeading(p.skipped) {
		p.warnOfNoMove(p.skipped)
	}
}

func (p *parser) warnOfNoMove(prose token) {
	p.warn(prose.line, "%.30q is skipped, since no move can be read in it", prose.text)
}

func mentionsResult(text string) bool {
	s := newScanner(text)
	for t := s.next(); t.kind != endToken; t = s.next() {
		if t.kind == resignToken || t.kind == resultToken && t.text != unfinished {
			return true
		}
	}
	return false
}

func mentionsSquare(text string) bool {
	for i := 1; i < len(text); i++ {
		if 'a' <= text[i-1] && text[i-1] <= 'h' && '1' <= text[i] && text[i] <= '8' {
			return true
		}
	}
	return false
}

// checkSequence is called before each move. It warns if a part of the game seems to be missing.
func (p *parser) checkSequence() {
	number, skipped := p.number, p.skipped
	p.number, p.skipped = token{}, token{}
	if number.kind != numberToken {
		if skipped.kind == proseToken && len(p.Game.History) > 0 {
			p.warn(skipped.line, "%.30q is skipped, and the moves after it go on with the same game", skipped.text)
		}
		return
	}

	now, last := count{number.number(), len(p.Game.History)}, p.counted
	p.counted = now
	if last.number == 0 {
		last = count{p.Game.MoveNumber(0), 0}
		if p.hasFEN || strings.HasSuffix(number.text, ")") { // Then it may start anywhere.
			return
		}
	}
	byMoves := last.number + p.Game.MoveNumber(now.index) - p.Game.MoveNumber(last.index)
	isByPlies := now == count{last.number + 1, last.index + 1} // Some people number each side's moves.
	if now.number != byMoves && !isByPlies {
		p.warn(number.line, "move %d stands where move %d is due, so moves may be missing or repeated", now.number, byMoves)
	}
}

// checkResult warns of a result that contradicts an earlier one.
func (p *parser) checkResult(t token) {
	if t.text != unfinished && p.result != "" && p.result != t.text && !p.Game.Over() {
		p.warn(t.line, "the result is given as %s and then as %s, which is taken", p.result, t.text)
	}
}
