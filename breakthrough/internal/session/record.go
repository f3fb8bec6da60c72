package session

import (
	"cmp"
	"errors"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/breakthrough/internal/record"
	"gridgames/breakthrough/internal/rules"
)

// Record returns the game as it is to be saved.
func (v *View) Record() record.Record {
	r := record.Record{
		White: v.name(rules.White),
		Black: v.name(rules.Black),
		Seat:  v.Seat,
		Level: v.recordLevel(),
		Game:  v.Game,
	}
	if v.HasLoadedNames() {
		r.White, r.Black, r.Tags = v.loaded.White, v.loaded.Black, v.loaded.Tags
	}
	return r
}

// HasLoadedNames reports whether the game was loaded and keeps its names and
// tags. It loses them when other players make moves in it.
func (v *View) HasLoadedNames() bool {
	if v.loaded == nil {
		return false
	}
	samePlayers := v.Seat == v.loaded.Seat && v.recordLevel() == v.loaded.Level
	return samePlayers || v.loaded.Game.Includes(&v.Game)
}

// recordLevel returns the level of the person's opponent, if that is the computer.
func (v *View) recordLevel() protocol.Level {
	if v.Seat == protocol.AsBoth || v.watching() {
		return ""
	}
	return v.Level
}

// name returns who plays a side, or nothing if two people share the board.
func (v *View) name(side rules.Side) string {
	switch {
	case v.Seat == protocol.AsBoth:
		return ""
	case v.Seat.Holds(side):
		return "You"
	case v.watching() && side == rules.Black:
		return v.Rival.Level.Title() + " at " + v.Rival.Address
	case v.Server.Own:
		return v.Level.Title()
	}
	return v.Level.Title() + " at " + v.Server.Address
}

// load goes on from a record. A seat or level that the record lacks, or that
// makes no sense here, stays as it is.
func (s *Session) load(r *Request) error {
	if r.Record == nil {
		return errors.New("there is no record to load")
	}
	err := s.start(s.setup(&r.Record.Game, cmp.Or(r.Seat, r.Record.Seat), cmp.Or(r.Level, r.Record.Level)), "")
	if err == nil {
		s.view.loaded = r.Record
	}
	return err
}
