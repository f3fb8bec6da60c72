/* A Battleship player to start from. It plays one game, hides its ships in the
 * same place every time, and fires in reading order.
 *
 *   cc -o starter starter.c simpsock.c
 *   ./starter :2170                         host
 *   ./starter harbour:2170                  join
 *   battleship tournament easy ./starter    enter a tournament */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "simpsock.h"

enum { SIDE = 10, FLEET_CELLS = 2 + 3 + 4 + 5 };

static void say(const char *message) {
    if (SendMessage(message) < 0) exit(EXIT_FAILURE);
}

/* hear returns the opponent's next message, which lasts until the next call. */
static const char *hear(void) {
    static char message[SIMPSOCK_MAX + 1];
    int length = ReceiveMessage(message, sizeof message);
    if (length == 0) fputs("The opponent has left.\n", stderr);
    if (length <= 0) exit(EXIT_FAILURE);
    return message;
}

static void give_up(const char *message, const char *awaited) {
    fprintf(stderr, "The opponent sent \"%s\" instead of %s.\n", message, awaited);
    exit(EXIT_FAILURE);
}

/* reply answers a shot. Rows and columns count from 0, and rows 2 to 5 (C to F)
 * each start with the ship of that length. */
static const char *reply(int row, int column) {
    static const char *const sunk[] = {[2] = "SUNK 2", "SUNK 3", "SUNK 4", "SUNK 5"};
    static int was_hit[SIDE][SIDE], ship_hits[SIDE], fleet_hits;
    if (row < 2 || row > 5 || column >= row) return "MISS";
    if (was_hit[row][column]) return "HIT"; /* A repeated shot does no more damage. */
    was_hit[row][column] = 1;
    ship_hits[row]++;
    fleet_hits++;
    if (fleet_hits == FLEET_CELLS) return "DONE";
    return ship_hits[row] == row ? sunk[row] : "HIT";
}

/* defend answers the opponent's shot, and returns whether it ended the game. */
static int defend(void) {
    const char *message = hear();
    char letter[2], digit[2], extra;
    if (sscanf(message, "ATTACK %1[ABCDEFGHIJ]%1[0123456789] %c", letter, digit, &extra) != 2)
        give_up(message, "an attack such as ATTACK A4");
    int column = digit[0] == '0' ? SIDE - 1 : digit[0] - '1'; /* Column 10 is written 0. */
    const char *answer = reply(letter[0] - 'A', column);
    printf("Opponent: %s%s, %s\n", letter, digit, answer);
    say(answer);
    return strcmp(answer, "DONE") == 0;
}

/* attack fires the next shot, and returns whether it ended the game. */
static int attack(void) {
    static int shots;
    char cell[] = {(char)('A' + shots / SIDE), (char)('0' + (shots + 1) % SIDE), '\0'};
    char message[sizeof "ATTACK A4"];
    shots++;
    snprintf(message, sizeof message, "ATTACK %s", cell);
    say(message);
    const char *answer = hear();
    if (strncmp(answer, "ATTACK", strlen("ATTACK")) == 0) give_up(answer, "a reply");
    printf("You: %s, %s\n", cell, answer);
    return strcmp(answer, "DONE") == 0;
}

int main(int argc, char **argv) {
    int our_turn = setup(argc > 1 ? argv[1] : NULL);
    if (our_turn < 0) return EXIT_FAILURE;
    say("READY");
    const char *greeting = hear();
    if (strcmp(greeting, "READY") != 0) give_up(greeting, "READY");

    for (;;) {
        int over = our_turn ? attack() : defend();
        if (over) break;
        our_turn = !our_turn;
    }
    puts(our_turn ? "You win." : "The opponent wins.");
    return EXIT_SUCCESS;
}
