package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
)

// ErrNumber reports a game's number that no file can have.
var ErrNumber = errors.New("a file's games are numbered from 1")

// CutNumber splits "FILE" or "FILE N" into a file's name, without any quotes around
// it, and a game's number, which is Last if there is none. If a file has the whole
// argument as its name, that file is meant.
func CutNumber(argument string) (name string, n int, err error) {
	argument = strings.TrimSpace(argument)
	space := strings.LastIndexAny(argument, " \t")
	n, err = strconv.Atoi(argument[space+1:])
	if space < 0 || err != nil || exists(argument) {
		return Unquote(argument), Last, nil
	}
	if n < 1 {
		return "", 0, ErrNumber
	}
	return Unquote(strings.TrimSpace(argument[:space])), n, nil
}

// Unquote drops the single or double quotes around a file's name.
func Unquote(name string) string {
	last := len(name) - 1
	if last > 0 && name[0] == name[last] && (name[0] == '"' || name[0] == '\'') {
		return name[1:last]
	}
	return name
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// ReadFile is Read for a file. Its errors start with the file's name.
func ReadFile(name string, n int) (r Record, games int, err error) {
	f, err := openToRead(name)
	if err != nil {
		return Record{}, 0, inFile(name, err)
	}
	defer f.Close()
	r, games, err = Read(f, n)
	return r, games, inFile(name, err)
}

// ListFile is List for a file. Its errors start with the file's name.
func ListFile(name string) ([]Summary, error) {
	f, err := openToRead(name)
	if err != nil {
		return nil, inFile(name, err)
	}
	defer f.Close()
	list, err := List(f)
	return list, inFile(name, err)
}

// openToRead refuses a file that is too large before any of it is read.
func openToRead(name string) (*os.File, error) {
	if info, err := os.Stat(name); err == nil && info.Size() > MaxSize {
		return nil, ErrTooLarge
	}
	return os.Open(name)
}

// inFile puts a file's name before an error, in place of the system call's.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", tagValue(name), err)
}
