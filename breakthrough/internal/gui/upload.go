package gui

import (
	"bytes"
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

// take returns game n of the text, and forgets the text.
func (u *upload) take(n int) (*record.Record, error) {
	text, err := u.text, u.err
	*u = upload{}
	if err != nil {
		return nil, err
	}
	r, _, err := record.Read(bytes.NewReader(text), n)
	return &r, err
}

// An entry is one game of a text. Its Failure says why it cannot be read, if it cannot.
type entry struct {
	White   string `json:"white"`
	Black   string `json:"black"`
	Result  string `json:"result"`
	Moves   int    `json:"moves"`
	Failure string `json:"failure"`
}

func (u *upload) list() (games []entry, err error) {
	if u.err != nil {
		return nil, u.err
	}
	err = record.List(bytes.NewReader(u.text), func(s record.Summary) {
		games = append(games, entry{s.White, s.Black, s.Result, s.Moves, explain(s.Err)})
	})
	return games, err
}
