package simpsock

// Telnet commands: RFC 854, and RFC 1184 for the first three.
const (
	endOfFile    = 236
	suspend      = 237
	abort        = 238
	subEnd       = 240
	dataMark     = 242
	interrupt    = 244
	eraseChar    = 247
	eraseLine    = 248
	subBegin     = 250
	will         = 251
	wont         = 252
	do           = 253
	dont         = 254
	iac          = 255 // "interpret as command"
	firstCommand = endOfFile
)

// Keys as a client in character mode sends them.
const (
	ctrlC         = 0x03
	ctrlD         = 0x04
	backspace     = 0x08
	ctrlU         = 0x15
	ctrlZ         = 0x1a
	ctrlBackslash = 0x1c
	del           = 0x7f
)

const byteOrderMark = "\xef\xbb\xbf"

// A decoder turns bytes into lines, one byte at a time, so that it makes no
// difference how they were split into reads.
type decoder struct {
	plain bool // there is no telnet, no editing and no padding

	line     []byte
	overflow bool // the line was reported as too long, and its rest is dropped
	started  bool // a byte order mark is no longer dropped
	afterCR  bool
	ended    bool

	command   byte // the telnet command that awaits its next byte, or 0
	inSub     bool // inside a subnegotiation
	answers   []byte
	sawCR     bool
	sawTelnet bool
}

// feed takes one byte and reports whether it finished the line.
func (d *decoder) feed(b byte) bool {
	switch command := d.command; {
	case d.plain:
		return d.text(b)
	case command == iac:
		d.command = 0
		return d.telnet(b)
	case command != 0:
		d.command = 0
		d.refuse(command, b)
	case b == iac:
		d.command = iac
	case !d.inSub:
		return d.key(b)
	}
	return false
}

// telnet takes the byte after an IAC.
func (d *decoder) telnet(b byte) bool {
	if d.inSub {
		d.inSub = b != subEnd
		return false
	}
	switch {
	case b == iac:
		return d.text(iac)
	case b < firstCommand: // no command after all: the IAC spoils its line
		return d.text(iac) || d.key(b)
	}
	d.sawTelnet = true
	switch b {
	case will, wont, do, dont:
		d.command = b
	case subBegin:
		d.inSub = true
	case interrupt, suspend, abort, eraseLine:
		d.key(ctrlU)
	case eraseChar:
		d.key(backspace)
	case endOfFile:
		d.key(ctrlD)
	}
	return false
}

// refuse declines an option. WONT and DONT ask for what already holds, and
// answering them could loop.
func (d *decoder) refuse(command, option byte) {
	switch command {
	case will:
		d.answers = append(d.answers, iac, dont, option)
	case do:
		d.answers = append(d.answers, iac, wont, option)
	}
}

// key applies editing keys and passes other bytes on.
func (d *decoder) key(b byte) bool {
	switch b {
	case ctrlC, ctrlU, ctrlZ, ctrlBackslash:
		d.line, d.overflow = d.line[:0], false
	case backspace, del:
		d.line = d.line[:max(len(d.line)-1, 0)]
	case ctrlD:
		d.ended = len(d.line) == 0 && !d.overflow
	case 0:
		return d.text('\n')
	case dataMark:
		// A synch's IAC travels as urgent data, which leaves its mark alone in the stream.
		return !d.sawTelnet && len(d.line) > 0 && d.text(b)
	default:
		return d.text(b)
	}
	return false
}

// text adds a byte to the line. A line is finished at its end, or as soon as it
// is too long.
func (d *decoder) text(b byte) bool {
	afterCR, overflow := d.afterCR, d.overflow
	d.afterCR = b == '\r'
	if b == '\r' || b == '\n' {
		d.sawCR = d.sawCR || b == '\r'
		d.started, d.overflow = true, false
		return len(d.line) > 0 || d.plain && !overflow && !(afterCR && b == '\n')
	}
	if overflow {
		return false
	}
	d.line = append(d.line, b)
	if !d.started && string(d.line) == byteOrderMark {
		d.line, d.started = d.line[:0], true
	}
	d.overflow = len(d.line) > MaxMessage
	return d.overflow
}

// take hands over the line, which is valid until the next feed.
func (d *decoder) take() []byte {
	line := d.line
	d.line = d.line[:0]
	return line
}
