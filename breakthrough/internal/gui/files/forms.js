// The two dialogs that name a server. Each stays open until its request has worked.

import { byId, mark, sentence } from "./board.js";
import { send } from "./link.js";

/** @import {View} from "./view.js" */

/** @type {((view: View) => void) | undefined} */
let onAnswer;
let served = 0;

/** @param {View} view */
export function showForms(view) {
  if (view.served > served) onAnswer?.(view);
  served = view.served;
}

/**
 * @param {string} id
 * @param {Record<string, string>} suggested fields, which give way to whatever is typed
 * @param {(fields: Record<string, string>) => string} compose makes the message
 */
function open(id, suggested, compose) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const form = /** @type {HTMLFormElement} */ (dialog.firstElementChild);
  const output = /** @type {HTMLOutputElement} */ (form.querySelector("output"));

  /** @param {string} failure */
  function finish(failure) {
    onAnswer = undefined;
    output.value = sentence(failure);
    mark(output, { notice: failure });
    if (!failure) dialog.close();
  }

  for (const name of ["host", "port", "password"]) form[name].defaultValue = suggested[name];
  form.cancel.onclick = () => finish("");
  form.onsubmit = async (event) => {
    event.preventDefault();
    output.value = "Connecting…";
    mark(output, { notice: false });
    onAnswer = ({ notice }) => finish(notice);
    const fields = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim()]));
    const failure = await send(compose(fields));
    if (failure) finish(failure);
  };
  output.value = "";
  dialog.showModal();
  if (form.host.value && !form.password.value) form.password.focus();
  return finish;
}

/** @param {View} view */
export function openConnect(view) {
  const isBuiltIn = view.server.password !== "";
  const suggested = isBuiltIn ? { host: "", port: "3150", password: "" } : view.server;
  const finish = open("connect", suggested, (f) => `connect ${f.host} ${f.port} ${f.password}`);
  if (!view.connected && view.notice) finish(view.notice);
  byId("home").hidden = !view.canGoHome;
  byId("home").onclick = () => send("home").then(finish);
}

/** @param {View} view */
export function openChallenge(view) {
  open("challenge", view.server, (f) => `say AI-AI ${f.host} ${f.port} ${f.password} ${f.mine} ${f.theirs}`);
}
