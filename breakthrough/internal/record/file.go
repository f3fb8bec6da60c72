package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ReadFile is Read for a file. Its errors start with the file's name.
func ReadFile(name string, n int) (r Record, games int, err error) {
	f, err := os.Open(name)
	if err != nil {
		return Record{}, 0, inFile(name, err)
	}
	defer f.Close()
	r, games, err = Read(f, n)
	return r, games, inFile(name, err)
}

// ListFile is List for a file. Its errors start with the file's name.
func ListFile(name string, visit func(Summary)) error {
	f, err := os.Open(name)
	if err != nil {
		return inFile(name, err)
	}
	defer f.Close()
	return inFile(name, List(f, visit))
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
	return fmt.Errorf("%s: %w", Printable(name), err)
}
