// Puts a state into words.

import { sentence } from "./board.js";
import { isBeaten, respell } from "./state.js";

/** @import {State} from "./state.js" */

/**
 * @param {State} state
 * @returns {{headline: string, detail: string}}
 */
export function describe(state) {
  const invitation = state.rematchWanted && state.phase === "offering" ? "The opponent wants a rematch." : "";
  const news = invitation || sentence(respell(state.notice));
  const ending = state.phase === "closed" ? "The program has ended." : "";
  const result = resultOf(state);
  if (result) return { headline: result.headline, detail: join(result.detail, news, ending) };
  const { headline, detail } = progressOf(state);
  return { headline, detail: join(news || detail, ending) };
}

/** @param {...string} sentences of which some may be empty */
const join = (...sentences) => sentences.filter(Boolean).join(" ");

/** @param {State} state */
function resultOf({ upper, lower }) {
  if (isBeaten(upper)) return { headline: "You win", detail: `You sank the fleet in ${upper.shots} shots.` };
  if (isBeaten(lower)) return { headline: "The opponent wins", detail: `Your fleet was sunk in ${lower.shots} shots.` };
  return undefined;
}

/** @param {State} state */
function progressOf(state) {
  const shots = respell(state.shots);
  switch (state.phase) {
    case "listening":
      return { headline: "Waiting for an opponent", detail: `They join this machine on port ${state.port}.` };
    case "placing":
      if (state.auto) return { headline: "The computer places your ships", detail: "" };
      return { headline: "Place your ships", detail: "Drag a ship to move it, and click to turn it." };
    case "waiting":
      return { headline: "Waiting for the opponent's ships", detail: "" };
    case "aiming":
      if (state.auto) return { headline: "The computer aims for you", detail: shots };
      return { headline: "Your shot", detail: shots || "Choose a cell to fire at." };
    case "closed":
      return { headline: "The game has ended", detail: "" };
    default:
      return { headline: "Waiting for the opponent", detail: shots };
  }
}
