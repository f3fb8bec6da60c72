package gui

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"strconv"
	"strings"

	"gridgames/breakthrough/internal/record"
)

// An upload is a record's text. It comes in parts, since a message is one short line of ASCII.
type upload struct {
	text []byte
	err  error
}

var errDamagedUpload = errors.New("the text did not arrive whole: open it again")

// add takes in a part, which is "OFFSET BASE64". The offset 0 starts a new text.
func (u *upload) add(part string) {
	offset, encoded, _ := strings.Cut(part, " ")
	if offset == "0" {
		*u = upload{}
	}
	if u.err != nil {
		return
	}
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	switch {
	case err != nil || offset != strconv.Itoa(len(u.text)):
		*u = upload{err: errDamagedUpload}
	case len(u.text)+len(decoded) > record.MaxSize:
		*u = upload{err: record.ErrTooLarge}
	default:
		u.text = append(u.text, decoded...)
	}
}

// An entry is one game of a text. Its Failure says why it cannot be read, if it cannot.
type entry struct {
	White   string `json:"white"`
	Black   string `json:"black"`
	Result  string `json:"result"`
	Moves   int    `json:"moves"`
	Failure string `json:"failure"`
}

// load opens a game of the request's text. "open" only lists the games, if there are several.
func (b *bridge) load(r *request) error {
	number, err := record.ParseNumber(r.rest)
	if err := cmp.Or(err, r.upload.err); err != nil {
		return err
	}
	game, games, err := record.Read(bytes.NewReader(r.upload.text), number)
	if r.word == "open" && games > 1 {
		var list []entry
		err = record.List(bytes.NewReader(r.upload.text), func(s record.Summary) {
			list = append(list, entry{s.White, s.Black, s.Result, s.Moves, explain(s.Err)})
		})
		if err == nil {
			r.games = list
		}
	} else if err == nil {
		b.session.Load(game, 0, 0)
	}
	return err
}
