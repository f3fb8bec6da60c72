package main

import (
	"net"
	"strings"
	"testing"
)

func TestCheckEndsWithItsCountAndStatus(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conn.Close()
		}
	}()
	address := listener.Addr().String()
	output, status := runWith("", "check", address, "-password", "pw")
	if want := "\n" + address + ": 0 passed, 0 warned, 1 failed, 31 not tried\n"; status != 1 || !strings.HasSuffix(output, want) {
		t.Errorf("status %d:\n%s", status, output)
	}
}
