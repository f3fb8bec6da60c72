package session

import (
	"cmp"

	"gridgames/breakthrough/internal/player"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// withGame returns the view with another game, or with none, and nothing that belonged to the old one.
func (v *View) withGame(r *record.Record) View {
	next := View{Server: v.Server, Connected: v.Connected, Display: v.Display, Level: v.Level, Number: v.Number + 1}
	next.Seat = v.ownSeat()
	if r != nil {
		next.Record, next.Game = *r, r.Game
	}
	return next
}

func (v *View) withOwnGame(game rules.Game, seat player.Seat, level player.Level) View {
	next := v.withGame(&record.Record{Game: game})
	next.Seat, next.Level = cmp.Or(seat, next.Seat), cmp.Or(level, v.Level)
	next.enrol()
	return next
}

func (v *View) withTry(line rules.Game, plies int, seat player.Seat) View {
	parent := v.Original()
	if !parent.Game.Includes(&line) {
		line = *line.UpTo(plies) // Only the parent's moves can be redone.
	}
	next := *v
	next.Parent, next.Record = &parent, record.Record{Game: line}
	next.setGame(*line.UpTo(plies))
	next.Seat, next.leftSeat = cmp.Or(seat, next.Seat), v.ownSeat()
	if seat == player.Watching && !next.Seat.Holds(next.Game.Turn) {
		next.Seat = player.SeatOf(next.Game.Turn)
	}
	next.enrol()
	return next
}

// setGame puts another state of the same game on the board. What was taken back
// can be redone, and what was reviewed stays so, until the game departs from it.
func (v *View) setGame(game rules.Game) {
	v.Game, v.Legal, v.Hint, v.Exercise = game, nil, nil, nil
	if !v.Record.Game.Includes(&game) {
		v.Record.Game = game
	}
	if v.Parent == nil && v.Review != nil && !v.Record.Game.Includes(&v.Review.Game) {
		v.Review = nil
	}
}

// setPlayers changes the person's seat and level. They become the game's too, if that goes on.
func (v *View) setPlayers(seat player.Seat, level player.Level) {
	v.Seat, v.Level = seat, level
	if v.hasGame() && !v.Game.Over() && !v.isStudied() {
		v.enrol()
	}
}

// enrol names the person and the server as the game's players. A loaded game keeps the names of those who stay.
func (v *View) enrol() {
	r := &v.Record
	names := [...]*string{rules.White: &r.White, rules.Black: &r.Black}
	if v.Seat == player.AsBoth {
		if r.Seat != v.Seat {
			r.White, r.Black = "", ""
		}
		r.Seat, r.Level = v.Seat, 0
		return
	}
	person := v.Seat.Side(rules.White)
	if r.Seat != v.Seat {
		*names[person] = "You"
	}
	if r.Seat != v.Seat || r.Level != v.Level {
		*names[person.Other()] = v.serverName(v.Level)
	}
	r.Seat, r.Level = v.Seat, v.Level
}

func (v *View) setMatch(m Match) {
	v.Match = &m
	v.Record.White = v.serverName(m.White)
	v.Record.Black = m.Black.Title() + " at " + m.Address
}

func (v *View) serverName(level player.Level) string {
	if v.Server.Own {
		return level.Title()
	}
	return level.Title() + " at " + v.Server.Address
}
