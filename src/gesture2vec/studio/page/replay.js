// Examples as small animated skeletons. Only those on the screen are fetched and drawn.

import { request } from "./server.js";
import { drawSkeleton } from "./skeleton.js";

const PAUSE_FRAMES = 6;
const FRAME_MS = 100;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const replays = new WeakMap();
const visible = new Set();
let tick = 0;

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    visible[isIntersecting ? "add" : "delete"](target);
    if (!target.isConnected) watcher.unobserve(target);
    if (isIntersecting && !replays.has(target)) load(target);
  }
});

export function replay(canvas, id) {
  canvas.dataset.example = id;
  watcher.observe(canvas);
}

async function load(canvas) {
  try {
    const response = await request(`/examples/${canvas.dataset.example}`);
    const { frames, bones } = await response.json();
    replays.set(canvas, { frames, bones, view: fit(frames, bones, canvas) });
  } catch {
    // It was deleted meanwhile, or the server is gone, which the header says.
  }
}

/** The view that holds the head, the shoulders and the hands as far as they are in the picture. */
function fit(frames, bones, canvas) {
  const joints = [...new Set(Object.values(bones).flat(2))];
  const points = frames.flatMap((frame) => joints.map((joint) => frame[joint])).filter(Boolean);
  const inPicture = points.filter(([, y]) => y < 0.95);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = (inPicture.length ? inPicture : points).map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const aspect = canvas.width / canvas.height;
  const height = 1.15 * Math.max(bottom - top, (right - left) / aspect);
  return [(left + right - height * aspect) / 2, (top + bottom - height) / 2, height];
}

function drawReplays() {
  tick += 1;
  for (const canvas of visible) {
    if (!replays.has(canvas)) continue;
    const { frames, bones, view } = replays.get(canvas);
    const playing = Math.min(tick % (frames.length + PAUSE_FRAMES), frames.length - 1);
    const frame = frames[stillness.matches ? frames.length >> 1 : playing];
    drawSkeleton(canvas, frame, bones, { view, width: 2.5 });
  }
}

setInterval(() => document.hidden || drawReplays(), FRAME_MS);
