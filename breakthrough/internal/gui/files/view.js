// What the program shows the page (view.go has the same types), and the pieces that follow from it.

/**
 * @typedef {string} Square as "e2"
 * @typedef {string} Move as "e2e3"
 * @typedef {string} Level one of LEVELS, or "" for a person
 * @typedef {"white" | "black"} Side
 * @typedef {Side | "both" | ""} Seat
 * @typedef {{name: string, level: Level}} Player
 * @typedef {{white: Square[], black: Square[], turn: Side, number: number}} Position
 * @typedef {{number: number, kind: "sent" | "heard" | "aside", text: string}} Line
 * @typedef {{white: string, black: string, result: string, moves: number, failure: string}} Entry
 * @typedef {{number: number, done: boolean, failure: string, games: Entry[] | null}} Attempt
 * @typedef {{chance: number, winsIn: number, line: string[]}} Outlook
 * @typedef {{mark: "" | "?!" | "?" | "??", better: Move, legal: Move[] | null, reason: Reason | null}} Verdict
 *
 * @typedef {{text: string, line: Move[], instead: boolean, squares: Square[]}} Reason
 *
 * @typedef {object} Exercise
 * @property {number} length
 * @property {number} number
 * @property {number} of
 * @property {string} task
 * @property {string} hint
 * @property {Square} piece
 * @property {Move} advised
 * @property {Move} played
 * @property {Reason | null} answer
 * @property {boolean} right
 * @property {boolean} solved
 *
 * @typedef {object} Review
 * @property {Seat} seat
 * @property {Player} white
 * @property {Player} black
 * @property {Move[]} moves
 * @property {(Outlook | null)[]} outlooks by the number of moves played
 * @property {Verdict[]} verdicts by the move's index
 * @property {number[]} turns the indexes of the moves that are lessons
 * @property {Record<Side, string>} advice
 * @property {string} record
 *
 * @typedef {object} View
 * @property {{name: string, host: string, port: string, password: string}} server
 * @property {boolean} connected
 * @property {boolean} canGoHome
 * @property {boolean} canResume
 * @property {boolean} display
 * @property {boolean} needsPassword
 * @property {number} game
 * @property {"unstarted" | "yours" | "thinking" | "finished" | "abandoned"} phase
 * @property {Seat} seat
 * @property {boolean} watching
 * @property {boolean} try
 * @property {Level} level
 * @property {Player} white
 * @property {Player} black
 * @property {Position} first
 * @property {Move[]} moves
 * @property {boolean} lookingBack
 * @property {Move[]} ahead
 * @property {Side | ""} winner
 * @property {boolean} resigned
 * @property {string} ending
 * @property {string} record
 * @property {boolean} unsaved
 * @property {boolean} unsavedTry
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {Move[]} legal
 * @property {Move} hint
 * @property {Outlook | null} hintOutlook
 * @property {Review | null} review
 * @property {Exercise | null} exercise
 * @property {Level} suggested
 * @property {"" | "connecting" | "starting" | "puzzling" | "preparing" | "hinting" | "moving" | "reviewing" | "asking"} doing
 * @property {string[]} waiting
 * @property {Attempt} attempt
 * @property {number} served
 * @property {string} notice
 * @property {string} note
 * @property {string} stopped
 * @property {Line[]} console
 *
 * @typedef {{start: Square, side: Side}} Piece is known by the square on which it starts
 * @typedef {{from: Square, to: Square, side: Side, captures: boolean, number: number}} Ply
 */

/** In reading order, as White sees them. */
export const SQUARES = [..."87654321"].flatMap((row) => [..."abcdefgh"].map((column) => column + row));

/** @type {Side[]} */
export const SIDES = ["white", "black"];

/** @type {Level[]} from 1 to 9 */
export const LEVELS = ["EASY", "2", "3", "MEDIUM", "5", "6", "7", "8", "HARD"];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @type {(view: View) => Seat} the person's in the game on the board, which is none in other people's */
export const ownSeat = (view) => (view.watching ? "" : view.seat);

/** @type {(seat: Seat, side: Side) => boolean} */
export const holds = (seat, side) => seat === side || seat === "both";

/** @type {(seat: Seat) => Side} the side at the bottom of the board, from which chances are given */
export const nearSide = (seat) => (seat === "black" ? "black" : "white");

/** @type {(side: Side, outlook: Outlook) => number} in percent */
export const chanceOf = (side, { chance }) => (side === "white" ? chance : 100 - chance);

/** @type {(view: View) => boolean} */
export const isInPlay = (view) => view.phase === "yours" || view.phase === "thinking";

/** @type {(view: View) => Move[]} the game's, also those after the board */
export const wholeLine = (view) => [...view.moves, ...view.ahead];

/**
 * Returns how many moves two games have in common from the start.
 * @param {Move[]} a
 * @param {Move[]} b
 */
export function sharedMoves(a, b) {
  const parting = a.findIndex((move, i) => move !== b[i]);
  return parting < 0 ? a.length : parting;
}

/**
 * Carries out moves without judging them.
 * @param {Position} first
 * @param {Move[]} moves
 */
export function replay(first, moves) {
  /** @type {Map<Square, Piece>} */
  const occupants = new Map();
  for (const side of SIDES) {
    for (const start of first[side]) occupants.set(start, { start, side });
  }

  /** @type {Ply[]} */
  const plies = [];
  let turn = first.turn;
  let number = first.number;
  for (const move of moves) {
    const [from, to] = [move.slice(0, 2), move.slice(2)];
    plies.push({ from, to, side: turn, captures: occupants.has(to), number });
    const piece = occupants.get(from);
    occupants.delete(from);
    if (piece) occupants.set(to, piece);
    if (turn === "black") number++;
    turn = other(turn);
  }
  return { occupants, plies, turn };
}
