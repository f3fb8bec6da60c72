// Records to and from the person's files: Open and Download.

import { byId, make, write } from "./board.js";
import { attempt, dialogById, openForm, report } from "./dialogs.js";
import { send } from "./link.js";

/** @import {Entry, View} from "./view.js" */

/** The program refuses a larger text too. Checking here spares the upload. */
const MAX_BYTES = 16 << 20;

/** In base64 so many bytes take 1,000 characters, which fit into a message. */
const PART_BYTES = 750;

const dialog = dialogById("load");
const list = /** @type {HTMLSelectElement} */ (byId("games"));

/** @param {string} pasted a text to start with */
export function openLoad(pasted = "") {
  const form = openForm(dialog, () => {
    const text = form.file.files[0] ?? new Blob([form.text.value]);
    if (text.size === 0 && !form.file.value) report(dialog, "Paste a record, or choose a file", true);
    else attempt(dialog, "Opening…", list.value ? `load ${list.value}` : "open", () => upload(text));
  });

  // The text and the file are alternatives, so giving one withdraws the other.
  form.text.oninput = () => {
    form.file.value = "";
    offerGames([]);
  };
  form.file.onchange = () => {
    form.text.value = "";
    offerGames([]);
  };
  list.ondblclick = () => form.requestSubmit();
  form.reset();
  form.text.value = pasted;
  offerGames([]);
}

/**
 * Lists a text's games in the Open dialog, with the last one chosen.
 * @param {Entry[]} games
 */
export function offerGames(games) {
  list.replaceChildren();
  games.forEach(({ white, black, result, moves, failure }, index) => {
    const number = String(index + 1);
    const outcome = failure ? "cannot be read" : `${result === "*" ? "unfinished" : result}, ${moves} ${moves === 1 ? "move" : "moves"}`;
    list.append(make("option", { value: number }, `${number}. ${white} – ${black}, ${outcome}`));
  });
  byId("archive").hidden = games.length === 0;
  write(byId("archive-title"), `Choose one of its ${games.length} games`);
  list.selectedIndex = games.length - 1;
  if (games.length > 0) list.focus();
}

/**
 * Sends a text for the messages "open" and "load" to read. Resolves to why it could not.
 * @param {Blob} text
 */
async function upload(text) {
  if (text.size > MAX_BYTES) return "records may take at most 16 MiB";
  let bytes;
  try {
    bytes = new Uint8Array(await text.arrayBuffer());
  } catch {
    return "the file cannot be read: choose it again";
  }
  const messages = [];
  for (let offset = 0; offset === 0 || offset < bytes.length; offset += PART_BYTES) {
    const part = String.fromCharCode(...bytes.subarray(offset, offset + PART_BYTES));
    messages.push(`text ${offset} ${btoa(part)}`);
  }
  return send(messages.join("\n"));
}

/** The records of the last download. */
let downloaded = "";

/** @type {(view: View) => boolean} whether the games on the page have been downloaded as they stand */
export const isDownloaded = (view) => downloaded.includes(view.record);

/** @param {View} view */
export function downloadGame(view) {
  downloaded = view.record;
  download(view.record, "breakthrough.txt");
}

/** @param {View} view is not in a try, so the review's record has all of its moves */
export function downloadReview(view) {
  downloaded = view.record;
  download(view.review?.record ?? "", "breakthrough-review.txt");
}

/**
 * @param {string} record
 * @param {string} name of the file
 */
function download(record, name) {
  const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
  make("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
