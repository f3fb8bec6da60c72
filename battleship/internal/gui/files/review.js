// The review of a finished game: its totals, and a button for each lesson.

import { byId, make, sentence, write } from "./board.js";
import { respell } from "./state.js";

/** @import {Lesson, Review} from "./state.js" */

/** An open review keeps its own game, and so stays although the next has begun. */
export class Lessons {
  /** @type {Review | null} */
  review = null;

  /** @type {Lesson | undefined} the one that the upper grid is to show */
  chosen;

  /** @param {() => void} redraw is called when the person chooses a lesson */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {Review | null} review to show, or null to close it */
  show(review) {
    this.review = review;
    write(byId("summary"), review?.summary.join(" ") ?? "");
    byId("choices").replaceChildren(...(review?.lessons ?? []).map((lesson) => {
      const button = make("button", { className: "button" }, `Shot ${lesson.upper.shots + 1}`);
      button.onclick = () => this.#choose(lesson);
      return button;
    }));
    this.#choose(review?.lessons?.[0]);
  }

  /** @param {Lesson | undefined} lesson */
  #choose(lesson) {
    this.chosen = lesson;
    const place = this.review?.lessons?.findIndex((other) => other === lesson);
    Array.from(byId("choices").children).forEach((button, i) => (button.ariaPressed = String(i === place)));
    byId("lesson").hidden = !lesson;
    write(byId("shot"), respell(lesson?.shot ?? ""));
    write(byId("reason"), sentence(respell(lesson?.reason ?? "")));
    this.redraw();
    if (!lesson) return;
    byId("upper").scrollIntoView({ block: "nearest" });
    byId("reason").scrollIntoView({ block: "nearest" });
  }
}
