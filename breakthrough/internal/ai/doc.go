// Package ai chooses moves.
//
// An [Engine] (engine.go) plays any number of games at any level (level.go).
// The lower levels are textbook alpha-beta with a hand-written evaluation
// (casual.go). A [Review] (review.go) analyses a whole game. HARD is a [Searcher],
// which is best read in this order:
//
//	score.go       what a score means
//	judge.go       wins and forced defences that need no search
//	searcher.go    iterative deepening, aspiration windows, limits
//	frame.go       what the search knows at each ply, its evaluation included
//	search.go      principal variation search and quiescence
//	prune.go       what the search skips, shortens or extends
//	tuning.go      the numbers behind those decisions
//	order.go       which step to try first
//	correction.go  what the search learns of the network's errors
//	memo.go        what the network has already said
//	table.go       the transposition table
//	prove.go       a second search, which only looks for forced wins
//	settle.go      when that one runs, and how a proof is shortened
//	trace.go       the line that follows a proof
//	result.go      the chosen steps and the lines that follow them
//	team.go        several searchers on one position
package ai
