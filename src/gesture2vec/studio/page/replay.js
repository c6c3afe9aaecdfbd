// Examples as small animated skeletons. Only those on the screen are fetched and drawn.

import { request } from "./server.js";
import { drawHead, drawSkeleton } from "./skeleton.js";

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
    const example = await response.json();
    replays.set(canvas, { ...example, view: fit(example, canvas) });
  } catch {
    // It was deleted meanwhile, or the server is gone, which the header says.
  }
}

/** The view that holds the head, the shoulders and the hands as far as they are in the picture. */
function fit({ frames, bones, ears }, canvas) {
  const joints = [...new Set([...ears, ...Object.values(bones).flat(2)])];
  const points = frames.flatMap((frame) => joints.map((joint) => frame[joint])).filter(Boolean);
  const inPicture = points.filter(([, y]) => y < 0.85);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = (inPicture.length ? inPicture : points).map((point) => point[axis]);
    return [Math.min(...values), Math.max(...values)];
  });
  const aspect = canvas.width / canvas.height;
  const height = Math.max(1.3 * (bottom - top), (1.1 * (right - left)) / aspect);
  return [(left + right - height * aspect) / 2, (top + bottom) / 2 - 0.6 * height, height];
}

function drawReplays() {
  tick += 1;
  for (const canvas of visible) {
    if (!replays.has(canvas)) continue;
    const { frames, bones, ears, view } = replays.get(canvas);
    const playing = Math.min(tick % (frames.length + PAUSE_FRAMES), frames.length - 1);
    const frame = frames[stillness.matches ? frames.length >> 1 : playing];
    drawSkeleton(canvas, frame, bones, { view, width: 2.5 });
    drawHead(canvas, ears.map((joint) => frame[joint]));
  }
}

setInterval(() => document.hidden || drawReplays(), FRAME_MS);
