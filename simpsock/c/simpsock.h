/* simpsock: messages, each one line of printable ASCII, to and from one opponent.
 *
 * Compile simpsock.c with your program; it needs only C99 and POSIX. Call setup
 * once, and then SendMessage and ReceiveMessage. starter.c is a whole example.
 *
 * A function that fails says why on stderr, and returns -1. A signal that you
 * handle, such as Ctrl-C, interrupts none of them. */
#ifndef SIMPSOCK_H
#define SIMPSOCK_H

#include <stddef.h>

/* The most characters in a message. */
#define SIMPSOCK_MAX 1024

/* setup links to the opponent. The address says how:
 *
 *   ":2170"          Host: wait on that port for an opponent. Port 0 picks a free one.
 *   "harbour:2170"   Join the host on the machine harbour. The port may be left out.
 *   NULL             Play in a tournament, whose referee is on stdin and stdout.
 *
 * In a tournament, whatever you print goes to stderr from now on and stdin is
 * empty, so that your boards and prompts do not mix with the messages.
 *
 * It returns 1 if you attack first, and 0 if you attack second. The side that
 * joins attacks first, unless the variable SEAT is "first" or "second", as it is
 * in a tournament.
 *
 * It also ignores SIGPIPE, so an opponent who leaves cannot kill your program. */
int setup(const char *address);

/* SendMessage sends a message such as "ATTACK A4" at once, and returns 0. Leave
 * out the line end. It fails if the message is empty, too long or not printable.
 * It also fails if the opponent has left, though perhaps not while messages from
 * that opponent are still to be received. */
int SendMessage(const char *message);

/* ReceiveMessage waits for the next message, and stores it as a string without
 * its line end in the size bytes of buffer. It returns the message's length, or 0
 * if the opponent has left.
 *
 * A line may end with LF, CRLF, CR or NUL. Empty lines are skipped, and an
 * unprintable byte becomes '?'. A line that is too long for the buffer or for
 * SIMPSOCK_MAX fails at once, with errno set to EMSGSIZE. The next call skips the
 * rest of that line. */
int ReceiveMessage(char *buffer, size_t size);

#endif
