package simpsock_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"strings"

	"gridgames/simpsock"
)

// One side waits on a port of the system's choice, and the other dials it.
func ExampleSetup() {
	ctx := context.Background()
	guest := func(addr net.Addr) {
		conn, err := simpsock.Setup(ctx, addr.String())
		if err != nil {
			log.Fatal(err)
		}
		defer conn.Close()
		conn.SendMessage("ATTACK A4")
	}

	conn, err := simpsock.Setup(ctx, "127.0.0.1:0", func(addr net.Addr) { go guest(addr) })
	if err != nil {
		log.Fatal(err)
	}
	defer conn.Close()
	fmt.Println(conn.ReceiveMessage(ctx))
	// Output: ATTACK A4 <nil>
}

func ExampleConn_SendMessage() {
	conn := simpsock.Attach(strings.NewReader(""), os.Stdout)
	defer conn.Close()
	conn.SendMessage("SUNK 2", "ATTACK B7")
	fmt.Println(conn.SendMessage("HIT\nDONE"))
	// Output:
	// SUNK 2
	// ATTACK B7
	// bad message: plain ASCII is expected
}

// A bad line is reported, and the conversation goes on.
func ExampleConn_ReceiveMessage() {
	conn := simpsock.Attach(strings.NewReader("READY\r\n\x1b[2J\nMISS\x00"), io.Discard)
	defer conn.Close()
	for {
		line, err := conn.ReceiveMessage(context.Background())
		if errors.Is(err, simpsock.ErrBadMessage) {
			fmt.Println("skipped", line)
		} else if err != nil {
			return
		} else {
			fmt.Println(line)
		}
	}
	// Output:
	// READY
	// skipped ?[2J
	// MISS
}
