// What is shown for each tracked frame: the skeleton, hints, scores and events.

import { camera } from "./camera.js";
import { byId, setText, setVariables, tint } from "./dom.js";
import { edit } from "./server.js";
import { drawSkeleton } from "./skeleton.js";
import { eventMark, eventRow } from "./timeline.js";

const TIMELINE_SECONDS = 30;
const MOST_ROWS = 30;
const METER_SECONDS = 1;
// The tracker loses a hand for a frame or two now and then, which is no reason for a hint.
const HINT_SECONDS = 1;

const [video, overlay, timeline] = ["camera", "overlay", "live-timeline"].map(byId);
let bones = {};
let lags = [];
let meterStart = 0;
const lastSeen = { body: 0, hands: 0 };

export const setBones = (known) => (bones = known);

camera.addEventListener("frame", ({ detail: { seconds, points, scores, events } }) => {
  if (overlay.width !== video.videoWidth || overlay.height !== video.videoHeight) {
    Object.assign(overlay, { width: video.videoWidth, height: video.videoHeight });
  }
  drawSkeleton(overlay, points, bones, { width: overlay.height / 220, dots: true });
  measure(seconds);
  showHint(points, seconds);
  showScores(scores);
  events.forEach(showEvent);
});

camera.addEventListener("on", () => {
  lags = [];
  meterStart = lastSeen.body = lastSeen.hands = performance.now() / 1000;
});

camera.addEventListener("off", () => {
  overlay.getContext("2d").reset();
  byId("rate").hidden = byId("hint").hidden = true;
  showScores({});
});

/** Once a second: the frame rate, and the median time from a frame's capture to its skeleton. */
function measure(captured) {
  const now = performance.now() / 1000;
  lags.push(now - captured);
  setVariables(timeline, { from: Math.ceil(now * 4) / 4 - TIMELINE_SECONDS });
  if (now - meterStart < METER_SECONDS) return;
  const lag = lags.sort((a, b) => a - b)[lags.length >> 1];
  const rate = lags.length / (now - meterStart);
  byId("rate").textContent = `${Math.round(rate)} fps · ${Math.round(lag * 1000)} ms`;
  byId("rate").hidden = false;
  [lags, meterStart] = [[], now];
}

function showHint(points, seconds) {
  const seen = (part) => bones[part]?.some(([joint]) => points[joint]);
  if (seen("body")) lastSeen.body = seconds;
  if (seen("left_hand") || seen("right_hand")) lastSeen.hands = seconds;
  const lost = (what) => seconds - lastSeen[what] > HINT_SECONDS;
  let hint = lost("hands") ? "No hands in view" : "";
  if (lost("body")) hint = hint ? "Nobody in view" : "Move back to show your shoulders";
  setText(byId("hint"), hint);
  byId("hint").hidden = !hint;
}

function showScores(scores) {
  for (const card of byId("gestures").children) {
    const label = card.dataset.key;
    const score = (Object.hasOwn(scores, label) ? Math.max(scores[label], 0) : 0).toFixed(2);
    const meter = card.querySelector(".score");
    if (meter.ariaValueNow === score) continue;
    meter.ariaValueNow = score;
    meter.firstChild.style.scale = `${score} 1`;
  }
}

function showEvent(event) {
  const fired = tint(byId("fired"), event.label);
  fired.textContent = event.label;
  fired.animate({ opacity: [1, 0], easing: "step-end" }, 1500);

  const mark = eventMark(event);
  const row = eventRow(event, new Date().toLocaleTimeString(), "False activation", async () => {
    const message = `That movement will no longer fire “${event.label}”.`;
    if (await edit({ action: "accept", id: event.id }, message)) [row, mark].forEach((n) => n.remove());
  });
  for (const [list, node] of [[timeline, mark], [byId("live-events"), row]]) {
    list.prepend(node);
    list.children[MOST_ROWS]?.remove();
  }
}

setVariables(timeline, { length: TIMELINE_SECONDS });
