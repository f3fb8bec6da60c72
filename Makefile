# A thin wrapper around the go command, for GNU and BSD make alike.
.POSIX:
.PHONY: all small test lint bench install dist release-check clean

GO = go
PREFIX = /usr/local
PROGRAMS = battleship breakthrough
COMMIT = $$(git describe --always --dirty --abbrev=12 2>/dev/null || echo unknown)
BUILD = CGO_ENABLED=0 $(GO) build -trimpath -buildvcs=false -ldflags="-s -w -X main.commit=$(COMMIT)"
PACKAGES = ./... ./testdata/transcript

# OS-ARCH, for "make dist". They are built with GOARM=6 and GOMIPS=softfloat.
TARGETS = linux-amd64 linux-386 linux-arm64 linux-arm linux-mips linux-mipsle linux-riscv64 \
	darwin-amd64 darwin-arm64 freebsd-amd64 openbsd-amd64 netbsd-amd64

# The other kinds of Unix that Go knows. They get no archive, and "make release-check" builds them.
OTHER_TARGETS = aix-ppc64 dragonfly-amd64 illumos-amd64 solaris-amd64

all:
	$(BUILD) -o bin/ ./...

small:
	$(BUILD) -tags nogui -o bin/ ./...

test:
	$(GO) test ./...

lint:
	@unformatted=$$(gofmt -l $(PROGRAMS) simpsock testdata) && test -z "$$unformatted" || \
		{ echo "needs gofmt: $$unformatted"; exit 1; }
	for tags in "" nogui,purego lab lab,nogui,purego; do \
		$(GO) build -tags "$$tags" $(PACKAGES) && $(GO) vet -tags "$$tags" $(PACKAGES) && \
		staticcheck -tags "$$tags" $(PACKAGES) || exit 1; \
	done
	GOARCH=arm64 $(GO) vet ./breakthrough/internal/nnue

bench:
	$(GO) test -run '^$$' -bench . -benchtime 1x ./breakthrough
	$(GO) test -p 1 -run '^$$' -bench . ./battleship/... ./breakthrough/internal/...

install: all
	mkdir -p "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/man/man1"
	for p in $(PROGRAMS); do \
		install -m 755 bin/$$p "$(DESTDIR)$(PREFIX)/bin/" && \
		install -m 644 $$p/$$p.1 "$(DESTDIR)$(PREFIX)/share/man/man1/" || exit 1; \
	done

dist:
	rm -rf dist
	for t in $(TARGETS); do \
		GOOS=$${t%-*} GOARCH=$${t#*-} GOARM=6 GOMIPS=softfloat $(BUILD) -o dist/gridgames-$$t/bin/ ./... || exit 1; \
	done
	.ci/pack dist

release-check: dist
	for t in $(OTHER_TARGETS); do GOOS=$${t%-*} GOARCH=$${t#*-} $(BUILD) ./... || exit 1; done
	.ci/cross dist linux-386 linux-arm linux-arm64 linux-mips linux-riscv64
	.ci/browser/run firefox
	.ci/fuzz 1m

clean:
	rm -rf bin dist
