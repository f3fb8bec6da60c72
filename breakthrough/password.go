package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"gridgames/breakthrough/internal/protocol"
	"gridgames/simpsock"
)

// givenPassword returns the password that a flag gives, or "" if none does.
func (o *options) givenPassword() (string, error) {
	password := o.password
	switch {
	case o.given["password"] && o.given["password-file"]:
		return "", usageErrorf("give -password or -password-file, not both")
	case o.given["password-file"]:
		file, err := os.Open(o.passwordFile)
		if err != nil {
			return "", err
		}
		defer file.Close()
		password, err = simpsock.Attach(file, nil).ReceiveMessage(context.Background())
		if err != nil && err != io.EOF {
			return "", usageErrorf("cannot use that password: %v", err)
		}
	case !o.given["password"]:
		return "", nil
	}
	if err := protocol.CheckPassword(password); err != nil {
		return "", usageError{err}
	}
	return strings.TrimSpace(password), nil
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
