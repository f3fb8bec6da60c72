// The review of a finished game: its totals, and a button for each of the worst shots.

import { byId, make, sentence, write } from "./board.js";
import { nameOf } from "./state.js";

/** @import {Mistake, Review} from "./state.js" */

/** A review has at most this many of the worst shots. */
const WORST = 3;

export class Lessons {
  isOpen = false;
  #chosen = 0;

  /** @param {() => void} redraw is called when the person opens or closes the review, or chooses a shot */
  constructor(redraw) {
    this.buttons = Array.from({ length: WORST }, (_, i) => {
      const button = make("button", { className: "button" }, make("b", {}), " ", make("span", {}));
      button.onclick = () => {
        this.#chosen = i;
        redraw();
        byId("upper").scrollIntoView({ block: "nearest" });
      };
      return button;
    });
    byId("mistakes-title").after(...this.buttons);
    byId("review").onclick = () => {
      this.isOpen = !this.isOpen;
      this.#chosen = 0;
      redraw();
      if (this.isOpen) byId("lessons").scrollIntoView({ block: "nearest" });
    };
  }

  /**
   * @param {Review | null} review
   * @returns {Mistake | undefined} the shot that the upper grid is to show
   */
  draw(review) {
    if (!review) this.isOpen = false;
    byId("review").hidden = !review;
    byId("review").ariaPressed = String(this.isOpen);
    byId("lessons").hidden = !this.isOpen;
    if (!review || !this.isOpen) return undefined;

    write(byId("summary"), review.summary.join(" "));
    byId("mistakes").hidden = review.worst.length === 0;
    this.buttons.forEach((button, i) => {
      button.hidden = i >= review.worst.length;
      button.ariaPressed = String(i === this.#chosen);
      if (!button.hidden) describe(button, review.worst[i]);
    });
    return review.worst[this.#chosen];
  }
}

/**
 * @param {HTMLElement} button
 * @param {Mistake} mistake
 */
function describe(button, { upper, odds, at, better, reason }) {
  const [title, why] = /** @type {HTMLElement[]} */ (Array.from(button.children));
  write(title, `Shot ${upper.shots + 1}: ${nameOf(at)} had ${odds[at]}%, and ${nameOf(better)} had ${odds[better]}%`);
  write(why, sentence(reason));
}
