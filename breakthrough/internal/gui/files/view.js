// What the program shows the page (view.go has the same type), and the pieces that follow from it.

/**
 * @typedef {string} Square as "e2"
 * @typedef {string} Move as "e2e3"
 * @typedef {"white" | "black"} Side
 * @typedef {{name: string, level: string}} Player
 * @typedef {{number: number, kind: "sent" | "heard" | "routine" | "aside", text: string}} Line
 *
 * @typedef {object} View
 * @property {{name: string, host: string, port: string, password: string}} server
 * @property {boolean} connected
 * @property {boolean} canGoHome
 * @property {boolean} display
 * @property {"unstarted" | "yours" | "thinking" | "finished" | "abandoned"} phase
 * @property {Player} white
 * @property {Player} black
 * @property {Move[]} moves
 * @property {Move[]} legal
 * @property {Move} hint
 * @property {string} hintText
 * @property {"" | "connecting" | "hinting" | "moving"} doing
 * @property {number} served
 * @property {string} notice
 * @property {Line[]} console
 *
 * @typedef {{from: Square, to: Square, side: Side, captures: boolean}} Ply
 */

/** In reading order, as White sees them. */
export const SQUARES = [..."87654321"].flatMap((row) => [..."abcdefgh"].map((column) => column + row));

/** A piece is known by the square on which it starts. */
export const PIECES = [...SQUARES.slice(0, 16), ...SQUARES.slice(-16)];

/** @type {(piece: Square) => Side} */
export const sideOf = (piece) => (piece[1] < "5" ? "white" : "black");

/**
 * Carries out moves without judging them.
 * @param {Move[]} moves
 */
export function replay(moves) {
  const occupants = new Map(PIECES.map((piece) => [piece, piece]));
  /** @type {Ply[]} */
  const plies = moves.map((move) => {
    const [from, to] = [move.slice(0, 2), move.slice(2)];
    const piece = /** @type {Square} */ (occupants.get(from));
    const captures = occupants.has(to);
    occupants.set(to, piece).delete(from);
    return { from, to, side: sideOf(piece), captures };
  });
  return { occupants, plies };
}

/** @type {(ply: Ply) => string} */
export const describe = ({ side, from, to, captures }) => `${side} ${from} ${captures ? "takes" : "to"} ${to}`;
