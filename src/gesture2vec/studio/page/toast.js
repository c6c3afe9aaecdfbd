// The message at the foot of the page. A problem or an offer to undo stays until it is replaced.

import { byId } from "./dom.js";

const NOTICE_MS = 5000;
const toast = byId("toast");
let timer;

export function notify(message, { undo, problem = false } = {}) {
  clearTimeout(timer);
  toast.hidden = false;
  toast.classList.toggle("problem", problem);
  toast.querySelector("p").textContent = message;
  byId("undo").hidden = !undo;
  byId("undo").onclick = () => (dismiss(), undo());
  if (undo) byId("undo").focus();
  else if (!problem) timer = setTimeout(dismiss, NOTICE_MS);
}

export const complain = (message) => notify(message, { problem: true });

function dismiss() {
  if (toast.contains(document.activeElement)) byId("gestures-title").focus({ preventScroll: true });
  toast.hidden = true;
}

byId("dismiss").onclick = dismiss;
