/* simpsock.h describes the three public functions. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include "simpsock.h"

#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define DEFAULT_PORT "2170"

/* The link's descriptors, which are -1 until setup has worked. */
static int link_in = -1, link_out = -1;

/* Whether the input is within a line that has been refused as too long. */
static int skipping;

/* fail reports a failure and returns -1. It leaves errno as it was. */
static int fail(const char *what, const char *why) {
    int error = errno;
    fprintf(stderr, "simpsock: %s: %s\n", what, why);
    errno = error;
    return -1;
}

static int refuse(const char *what, int error, const char *why) {
    errno = error;
    return fail(what, why);
}

static int is_printable(char c) { return (c >= ' ' && c <= '~') || c == '\t'; }

static int is_line_end(char c) { return c == '\n' || c == '\r' || c == '\0'; }

/* await is poll for one descriptor, which no signal interrupts. */
static int await(int descriptor, short event, int milliseconds) {
    struct pollfd watched = {.fd = descriptor, .events = event};
    int ready;
    do {
        ready = poll(&watched, 1, milliseconds);
    } while (ready < 0 && errno == EINTR);
    return ready;
}

static int is_port(const char *text) {
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= 5 && text[digits] == '\0' && atol(text) <= 65535;
}

/* use_standard_streams moves the link away from stdin and stdout, which the
 * program may go on using. */
static int use_standard_streams(void) {
    int nothing = open("/dev/null", O_RDONLY);
    int in = dup(STDIN_FILENO);
    int out = dup(STDOUT_FILENO);
    if (nothing < 0 || in < 0 || out < 0) return fail("setup", strerror(errno));
    dup2(nothing, STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    close(nothing);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ); /* Its lines stay in order with those of stderr. */
    link_in = in;
    link_out = out;
    return 0;
}

static void announce_port(int listener) {
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char port[sizeof "65535"];
    if (getsockname(listener, (struct sockaddr *)&bound, &size) < 0) return;
    if (getnameinfo((struct sockaddr *)&bound, size, NULL, 0, port, sizeof port, NI_NUMERICSERV) != 0) return;
    fprintf(stderr, "listening on :%s\n", port);
}

/* host_at and join_at return a connected socket, or -1 with errno set. */
static int host_at(const struct addrinfo *at) {
    int listener = socket(at->ai_family, at->ai_socktype, at->ai_protocol);
    if (listener < 0) return -1;
    int on = 1, peer = -1;
    /* Without this, the port stays taken for a minute after a game. */
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(listener, at->ai_addr, at->ai_addrlen) == 0 && listen(listener, 1) == 0) {
        announce_port(listener);
        do {
            peer = accept(listener, NULL, NULL);
        } while (peer < 0 && errno == EINTR);
    }
    int error = errno;
    close(listener);
    errno = error;
    return peer;
}

static int join_at(const struct addrinfo *at) {
    int peer = socket(at->ai_family, at->ai_socktype, at->ai_protocol);
    if (peer < 0) return -1;
    int error = connect(peer, at->ai_addr, at->ai_addrlen) == 0 ? 0 : errno;
    /* An interrupted connect goes on by itself, and must not be called again. */
    if (error == EINTR && await(peer, POLLOUT, -1) > 0) {
        socklen_t size = sizeof error;
        getsockopt(peer, SOL_SOCKET, SO_ERROR, &error, &size);
    }
    if (error == 0) return peer;
    close(peer);
    errno = error;
    return -1;
}

static int use_socket(const char *address, int hosting) {
    char machine[256];
    const char *colon = strchr(address, ':');
    const char *port = colon != NULL ? colon + 1 : DEFAULT_PORT;
    size_t length = strcspn(address, ":");
    if (length >= sizeof machine || !is_port(port) || is_port(address))
        return refuse(address, EINVAL, "an address is :PORT to host, or HOST[:PORT] to join");
    memcpy(machine, address, length);
    machine[length] = '\0';

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM}, *found;
    if (hosting) {
        hints.ai_flags = AI_PASSIVE;
        hints.ai_family = AF_INET;
    }
    int error = getaddrinfo(hosting ? NULL : machine, port, &hints, &found);
    if (error != 0) return refuse(address, EINVAL, gai_strerror(error));
    int peer = -1;
    for (const struct addrinfo *at = found; at != NULL && peer < 0; at = at->ai_next)
        peer = hosting ? host_at(at) : join_at(at);
    error = errno;
    freeaddrinfo(found);
    if (peer < 0) return refuse(address, error, strerror(error));

    /* Without this, an ATTACK that follows our reply waits some 40 ms. */
    int on = 1;
    setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    link_in = link_out = peer;
    return 0;
}

int setup(const char *address) {
    if (link_in >= 0) return refuse("setup", EISCONN, "there is a link already");
    int joining = address != NULL && address[0] != ':';
    int result = address == NULL ? use_standard_streams() : use_socket(address, !joining);
    if (result < 0) return -1;
    signal(SIGPIPE, SIG_IGN);

    const char *seat = getenv("SEAT");
    if (seat != NULL && strcmp(seat, "first") == 0) return 1;
    if (seat != NULL && strcmp(seat, "second") == 0) return 0;
    return joining;
}

/* read_byte returns 1, or 0 at the end of the input, or -1. Messages are so short
 * that a buffer would save little. */
static int read_byte(char *byte) {
    ssize_t count;
    do {
        count = read(link_in, byte, 1);
    } while (count < 0 && errno == EINTR);
    if (count < 0 && errno == ECONNRESET) return 0;
    return (int)count;
}

/* socket_has_ended looks ahead, past any line ends. A socket, unlike a pipe, takes
 * one more write after its other end has closed. */
static int socket_has_ended(void) {
    while (await(link_in, POLLIN, 0) > 0) {
        char byte;
        ssize_t count = recv(link_in, &byte, 1, MSG_PEEK);
        if (count <= 0) return count == 0;
        if (!is_line_end(byte)) return 0;
        read_byte(&byte);
        skipping = 0;
    }
    return 0;
}

int SendMessage(const char *message) {
    char line[SIMPSOCK_MAX + 1];
    size_t length = strlen(message);
    if (link_out < 0) return refuse("SendMessage", ENOTCONN, "call setup first");
    if (length == 0) return refuse("SendMessage", EINVAL, "the message is empty");
    if (length > SIMPSOCK_MAX) return refuse("SendMessage", EMSGSIZE, "the message is too long");
    for (size_t i = 0; i < length; i++) {
        if (!is_printable(message[i]))
            return refuse("SendMessage", EINVAL, "a message is printable ASCII, without a line end");
    }
    memcpy(line, message, length);
    line[length++] = '\n';

    /* Look before writing, since the opponent may leave as soon as it has read DONE.
     * Write anyway, for one that has closed only its output. */
    int left = socket_has_ended();
    size_t sent = 0;
    while (sent < length) {
        ssize_t count = write(link_out, line + sent, length - sent);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0 && (errno == EPIPE || errno == ECONNRESET)) return fail("SendMessage", "the opponent has left");
        if (count < 0) return fail("SendMessage", strerror(errno));
        sent += (size_t)count;
    }
    return left ? refuse("SendMessage", EPIPE, "the opponent has left") : 0;
}

int ReceiveMessage(char *buffer, size_t size) {
    if (size == 0) return refuse("ReceiveMessage", EINVAL, "the buffer has no room");
    buffer[0] = '\0';
    if (link_in < 0) return refuse("ReceiveMessage", ENOTCONN, "call setup first");
    size_t room = size - 1 < SIMPSOCK_MAX ? size - 1 : SIMPSOCK_MAX;
    size_t length = 0;
    for (;;) {
        char byte;
        int count = read_byte(&byte);
        if (count < 0) return fail("ReceiveMessage", strerror(errno));
        if (count == 0) break;
        if (is_line_end(byte)) {
            skipping = 0;
            if (length > 0) break;
        } else if (length == room && !skipping) {
            skipping = 1;
            return refuse("ReceiveMessage", EMSGSIZE, "the line is too long");
        } else if (!skipping) {
            buffer[length++] = is_printable(byte) ? byte : '?';
            buffer[length] = '\0';
        }
    }
    return (int)length;
}
