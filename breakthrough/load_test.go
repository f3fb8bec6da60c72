package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gridgames/breakthrough/internal/ai"
	"gridgames/breakthrough/internal/server"
)

// These benchmarks put a server on loopback under a fixed load, so they ignore
// b.N. They read memory and descriptors from Linux's /proc.

type tester struct {
	*net.TCPConn
	lines *bufio.Reader
}

// join logs in and starts a game.
func join(b *testing.B, p process, level string) tester {
	socket, err := net.Dial("tcp", p.address)
	if err != nil {
		b.Fatal(err)
	}
	socket.SetDeadline(time.Now().Add(2 * time.Minute))
	c := tester{socket.(*net.TCPConn), bufio.NewReaderSize(socket, 64)}
	c.say(b, p.password+"\nHUMAN-AI "+level, "PASSWORD", "WELCOME", "OK")
	return c
}

// say sends lines and waits for answers that begin as given.
func (c tester) say(b *testing.B, text string, answers ...string) time.Duration {
	began := time.Now()
	io.WriteString(c, text+"\n")
	for _, want := range answers {
		if got, err := c.lines.ReadString('\n'); err != nil || !strings.HasPrefix(got, want) {
			b.Errorf("after %q: got %q, %v; want %q", text, got, err, want)
		}
	}
	return time.Since(began)
}

func peakMiB(b *testing.B, p process) (mib float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	if err != nil {
		b.Skip(err)
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	fmt.Sscan(peak, &mib)
	return mib / 1024
}

func BenchmarkOpenGames(b *testing.B) {
	program := build(b)
	for _, games := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			p := startServer(b, program, "-pace", "0", "-max-clients", "10000")
			began := time.Now()
			for range games {
				c := join(b, p, "EASY")
				defer c.Close()
				c.say(b, "E2 FWD", "OK", "")
			}
			b.ReportMetric(float64(time.Since(began).Microseconds())/float64(games), "µs/game")
			b.ReportMetric(peakMiB(b, p)*1024/float64(games), "KiB/game")
			b.ReportMetric(peakMiB(b, p), "MiB")
		})
	}
}

// EASY's times include the default pace of 50 ms.
func BenchmarkEasyBesideFiftyHard(b *testing.B) {
	p := startServer(b, build(b), "-think", "1s")
	var hard, easy []tester
	for range 50 {
		hard = append(hard, join(b, p, "HARD"))
	}
	for range 4 {
		easy = append(easy, join(b, p, "EASY"))
	}
	var mu sync.Mutex
	var hardTimes, easyTimes []time.Duration
	var moves sync.WaitGroup
	move := func(c tester, times *[]time.Duration, count int) {
		defer moves.Done()
		for range count {
			took := c.say(b, "E2 FWD", "OK", "")
			c.say(b, "UNDO", "OK")
			mu.Lock()
			*times = append(*times, took)
			mu.Unlock()
		}
	}
	for range 5 {
		moves.Add(len(hard) + len(easy))
		for _, c := range hard {
			go move(c, &hardTimes, 1)
		}
		for _, c := range easy {
			go move(c, &easyTimes, 10) // These end before HARD's second is over.
		}
		moves.Wait()
	}
	slices.Sort(easyTimes)
	b.ReportMetric(easyTimes[len(easyTimes)*95/100].Seconds()*1000, "easy-p95-ms")
	b.ReportMetric(slices.Max(hardTimes).Seconds()*1000, "hard-worst-ms")
}

// The server runs in this process here, for its goroutines and heap to be counted.
func BenchmarkComingAndGoing(b *testing.B) {
	const (
		connections      = 10_000
		heapAllowanceKiB = 1024 // A leak of about 100 bytes a connection would exceed it.
	)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	s := &server.Server{Password: "pw", Engine: ai.NewEngine(time.Minute, 0, ai.NewSmallTable()), MaxClients: defaultMaxClients}
	go s.Serve(ctx, listener)
	p := process{address: listener.Addr().String(), password: s.Password}

	measure := func() (goroutines, descriptors, heapKiB int) {
		time.Sleep(time.Second)
		runtime.GC()
		runtime.GC() // The first collection leaves pools and finalised sockets behind.
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		open, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			b.Skip(err)
		}
		return runtime.NumGoroutine(), len(open), int(memory.HeapAlloc >> 10)
	}
	comeAndGo := func(count int) {
		for i := range count {
			c := join(b, p, "HARD")
			if i%10 == 0 { // This one resets its connection in mid-search.
				c.say(b, "E2 FWD", "OK")
				c.SetLinger(0)
			}
			c.Close()
		}
	}
	comeAndGo(1000) // The first searches allocate what later ones reuse.
	goroutines, descriptors, heap := measure()
	comeAndGo(connections)
	goroutinesNow, descriptorsNow, heapNow := measure()
	b.ReportMetric(float64(goroutinesNow-goroutines), "more-goroutines")
	b.ReportMetric(float64(descriptorsNow-descriptors), "more-descriptors")
	b.ReportMetric(float64(heapNow-heap), "more-KiB")
	if goroutinesNow > goroutines || descriptorsNow > descriptors || heapNow-heap > heapAllowanceKiB {
		b.Errorf("%d connections have left %d goroutines, %d descriptors and %d KiB behind",
			connections, goroutinesNow-goroutines, descriptorsNow-descriptors, heapNow-heap)
	}
}

func BenchmarkHugeLine(b *testing.B) {
	p := startServer(b, build(b))
	c := join(b, p, "EASY")
	defer c.Close()
	before := peakMiB(b, p)
	megabyte := strings.Repeat("x", 1e6)
	for range 100 {
		io.WriteString(c, megabyte)
	}
	c.say(b, "\nEASY", "ILLEGAL", "; bad message: longer than", "OK")
	growth := peakMiB(b, p) - before
	b.ReportMetric(growth, "more-MiB")
	if growth > 10 {
		b.Errorf("a line of 100 MB has cost %.1f MiB", growth)
	}
}
