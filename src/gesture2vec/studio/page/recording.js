// Recording takes of a gesture: a countdown, then the server cuts and saves them and ends by itself.

import { camera, startCamera, tell } from "./camera.js";
import { byId, plural, setText } from "./dom.js";
import { showSource } from "./source.js";
import { complain, notify } from "./toast.js";

const COUNTDOWN_SECONDS = 3;
let current = null;

/** Resolves, when the recording has ended, to the number of takes saved. */
export async function record(name) {
  const label = name.trim();
  if (!label) return complain("Give the gesture a name first.");
  showSource("camera");
  if (!(await startCamera()) || current) return 0;
  const wanted = Number(byId("take-count").value);
  return new Promise((resolve) => {
    current = { label, wanted, saved: 0, resolve, focus: document.activeElement };
    byId("recording").hidden = false;
    byId("stage").scrollIntoView({ block: "nearest" });
    byId("record-stop").focus({ preventScroll: true });
    showProgress(`Get ready for “${label}”, with your hands down.`);
    countDown(COUNTDOWN_SECONDS);
  });
}

function countDown(seconds) {
  byId("countdown").textContent = seconds || "";
  if (seconds) {
    current.timer = setTimeout(countDown, 1000, seconds - 1);
    return;
  }
  tell({ label: current.label, takes: current.wanted });
  showProgress(`Make “${current.label}”, then lower your hands.`);
}

function showProgress(instruction) {
  byId("takes").textContent = "●".repeat(current.saved) + "○".repeat(current.wanted - current.saved);
  setText(byId("instruction"), instruction);
}

function finish(problem) {
  if (!current) return;
  const { label, saved, resolve, focus, timer } = current;
  current = null;
  clearTimeout(timer);
  byId("recording").hidden = true;
  focus.focus({ preventScroll: true });
  if (saved) notify(`Saved ${plural(saved, "example")} of “${label}”. Now try it.`);
  else if (problem) complain(problem);
  resolve(saved);
}

function stop() {
  if (current) tell({ label: null });
  finish();
}

camera.addEventListener("recording", ({ detail: { saved, done, problem } }) => {
  if (!current) return;
  current.saved = saved;
  if (done) finish(problem ?? "No gesture was seen. Keep your hands in the picture, and try again.");
  else showProgress(problem ?? `Got it. ${current.wanted - saved} more, please.`);
});
camera.addEventListener("off", () => finish());
byId("record-stop").onclick = stop;
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
