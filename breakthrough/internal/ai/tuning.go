package ai

// A Tuning holds the numbers that trade the search's accuracy for its speed.
// Depths are in plies. Margins, priorities and surprises are in a Score's points.
type Tuning struct {
	// Every margin, and the window, is multiplied by a doubt in 128ths. That is FirstDoubt
	// plus UnrestDoubt, in 256ths, times the square of the board's unrest.
	FirstDoubt, UnrestDoubt Score

	// An evaluation that the last ply's contradicts moves this far towards it, in 128ths.
	Smoothing Score

	// An entry's lower bound loses this much for each ply that it lacks.
	DiscountPerPly Score

	// A node is cut off if its evaluation beats beta by a margin.
	CutoffMargin, CutoffMarginPerPly Score

	// A step is futile if the evaluation and a margin fall short of alpha. The margin
	// shrinks with the step's surprise, by FutilePerSurprise in 128ths.
	FutileMargin, FutileMarginPerPly, FutilePerSurprise Score

	// A reduction is a sum in 256ths of a ply. The terms are for the logarithms of
	// the depth and of the steps tried, multiplied; for each 128 points of surprise,
	// alone and times the depth's logarithm; for each 128 points by which the
	// evaluation falls short of alpha; and, taken off, for a principal node
	// and for one whose first step was a capture.
	ReduceLate, ReduceSurprise, ReduceDeepSurprise, ReduceShortfall Score
	ReducePrincipal, ReduceAfterCapture                             Score

	// A step is singular if the others fall short of its score by this much for each ply, in 16ths.
	SingularMargin Score

	// The step that cuts off a node gains merit, and those tried before it lose as
	// much. If it was the first, it gains only FirstBonus in 128ths of that.
	// HistoryWeight turns merit into priority, in 4096ths.
	Bonus, BonusPerPly, MaxBonus, FirstBonus, HistoryWeight Score

	// For each ply of a search, a correction moves by CorrectionRate in 1024ths of
	// the evaluation's error. CorrectionWeight, in 128ths, is how much of it applies.
	CorrectionRate, CorrectionWeight Score

	// Window is how far an aspiration window reaches to each side at first.
	Window Score

	// Loyalty is how much better a step must be to displace the root's best.
	Loyalty Score
}

// Tuned was found by self-play. The lab's "tune" command goes on from it.
var Tuned = Tuning{
	FirstDoubt:         20,
	UnrestDoubt:        37,
	Smoothing:          40,
	DiscountPerPly:     50,
	CutoffMargin:       6,
	CutoffMarginPerPly: 37,
	FutileMargin:       81,
	FutileMarginPerPly: 222,
	FutilePerSurprise:  108,
	ReduceLate:         72,
	ReduceSurprise:     149,
	ReduceDeepSurprise: 9,
	ReduceShortfall:    424,
	ReducePrincipal:    166,
	ReduceAfterCapture: 200,
	SingularMargin:     40,
	Bonus:              424,
	BonusPerPly:        348,
	MaxBonus:           1965,
	FirstBonus:         20,
	HistoryWeight:      54,
	CorrectionRate:     27,
	CorrectionWeight:   95,
	Window:             58,
	Loyalty:            12,
}
