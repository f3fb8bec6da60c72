package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"gridgames/simpsock"
)

// givenPassword returns the password that a flag gives, or "" if none does.
func (o *options) givenPassword() (string, error) {
	switch {
	case o.given["password"] && o.given["password-file"]:
		return "", usageErrorf("give -password or -password-file, not both")
	case o.given["password-file"]:
		file, err := os.Open(o.passwordFile)
		if err != nil {
			return "", err
		}
		return readPassword(file)
	case strings.ContainsAny(o.password, "\r\n"):
		return "", usageErrorf("the password cannot contain a line end")
	case o.given["password"]:
		return readPassword(strings.NewReader(o.password))
	}
	return "", nil
}

// readPassword returns the first line of source, which must be fit to send to a
// server. It closes source.
func readPassword(source io.Reader) (string, error) {
	lines := simpsock.Attach(source, nil)
	defer lines.Close()
	line, err := lines.ReceiveMessage(context.Background())
	if err != nil && err != io.EOF {
		return "", usageErrorf("cannot use that password: %v", err)
	}
	password := strings.TrimSpace(line)
	if password == "" {
		return "", usageErrorf("the password is empty")
	}
	return password, nil
}

// makePassword draws 64 bits from the system. It does without crypto/rand,
// whose 32 MiB data segment a small host may refuse.
func makePassword() (string, error) {
	random, err := os.Open("/dev/urandom")
	if err != nil {
		return "", fmt.Errorf("cannot make up a password: %w", err)
	}
	defer random.Close()
	var secret [8]byte
	_, err = io.ReadFull(random, secret[:])
	return fmt.Sprintf("%x", secret), err
}
