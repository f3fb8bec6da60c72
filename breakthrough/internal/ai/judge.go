package ai

import "gridgames/breakthrough/internal/rules"

// judgedPlies is the length of the longest win that judge sees.
const judgedPlies = 3

// judge settles what needs no search. It returns the squares on which a step
// worth trying must land, and the score if there is no such step or all do worse.
func judge(v rules.View) (within rules.Bitboard, otherwise Score) {
	west, ahead, east := v.Targets()
	attacked, reached := west|east, west|ahead|east
	foeWest, foeEast := v.Foe.Below()
	runners := v.Foe & rules.Row2
	switch {
	case v.Lost():
		return 0, -won
	case v.Own&rules.Row7 != 0, isSingle(v.Foe) && v.Foe&attacked != 0:
		return 0, won - 1
	case runners != 0 && isSingle(runners): // It must be taken now.
		return runners & attacked, -won + 2
	case runners != 0:
		return 0, -won + 2
	case reached&rules.Row7&^(foeWest|foeEast) != 0: // We make a runner that cannot be taken.
		return 0, won - 3
	case v.Foe&rules.Row3 == 0:
		return rules.Everywhere, -infinity
	}

	// A foe that can step to an unguarded square of row 2 must be taken or
	// blocked, or else kept busy by a runner of our own.
	ownWest, ownEast := v.Own.Above()
	unguarded := rules.Row2 &^ (ownWest | ownEast)
	fromWest, fromEast := unguarded.Above()
	blockable := unguarded &^ v.Own & (v.Foe >> 8)
	threats := v.Foe & (fromWest | fromEast | blockable<<8)
	if threats == 0 {
		return rules.Everywhere, -infinity
	}
	within = (threats | blockable | rules.Row7) & reached
	if isSingle(v.Own) && reached&^within&^(foeWest|foeEast) == 0 { // Any other step loses the last piece.
		return within, -won + 2
	}
	return within, -won + 4
}

// isSingle reports whether b has at most one square.
func isSingle(b rules.Bitboard) bool { return b&(b-1) == 0 }

// Forced reports whether the mover faces a win or a loss within four plies.
// The network is never asked to judge such a view.
func Forced(v rules.View) bool {
	within, _ := judge(v)
	return within != rules.Everywhere
}

// FreeCaptures returns the foes that are attacked more often than they are guarded.
func FreeCaptures(v rules.View) rules.Bitboard {
	west, east := v.Own.Above()
	guardWest, guardEast := v.Foe.Below()
	unguarded := (west | east) &^ (guardWest | guardEast)
	outnumbered := west & east &^ (guardWest & guardEast)
	return v.Foe & (unguarded | outnumbered)
}
