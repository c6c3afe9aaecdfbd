// A video file: its events on a timeline, to play and to download.

import { byId, plural, setVariables } from "./dom.js";
import { OFFLINE, request } from "./server.js";
import { showSource } from "./source.js";
import { eventMark, eventRow } from "./timeline.js";
import { complain } from "./toast.js";

const [player, timeline, status] = ["player", "video-timeline", "video-status"].map(byId);
const links = [...byId("downloads").children];
let upload;
let length = 1;
let pauseAt = Infinity;
let maxBytes = Infinity;

// The server refuses a larger file too, but a browser sends all of it before it listens.
export const setVideoLimit = (bytes) => (maxBytes = bytes);

async function open(file) {
  if (file.size > maxBytes) {
    return complain(`${file.name} is past ${maxBytes / 2 ** 30} GB; use gesture2vec recognize.`);
  }
  close();
  showSource("video");
  const { signal } = (upload = new AbortController());
  player.src = URL.createObjectURL(file);
  showPlayer(true);
  byId("video-name").textContent = file.name;
  status.textContent = "Reading…";
  try {
    const address = `/video?${new URLSearchParams({ name: file.name })}`;
    const response = await request(address, { method: "POST", body: file, signal });
    for await (const report of jsonLines(response)) show(report, file);
  } catch (error) {
    if (signal.aborted) return;
    close();
    complain(error instanceof TypeError ? OFFLINE : error.message);
  }
}

function close() {
  upload?.abort();
  [player.src, ...links.map((link) => link.href)].forEach((url) => URL.revokeObjectURL(url));
  player.removeAttribute("src");
  player.load();
  timeline.replaceChildren();
  byId("video-events").replaceChildren();
  byId("downloads").hidden = true;
  showPlayer(false);
}

function showPlayer(shown) {
  player.hidden = byId("video-card").hidden = !shown;
  byId("video-off").hidden = shown;
}

async function* jsonLines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = (unfinished + piece.value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function show({ problem, seconds, events, files }, file) {
  if (problem) throw new Error(problem);
  length = Math.max(Number.isFinite(player.duration) ? player.duration : 0, seconds, 0.1);
  setVariables(timeline, { from: 0, length });
  for (const event of events) {
    const when = `${clock(event.start)} to ${clock(event.end)}`;
    timeline.append(eventMark(event));
    byId("video-events").append(eventRow(event, when, "Play", () => play(event)));
  }
  status.textContent = files ? plural(timeline.children.length, "event") : `Read ${clock(seconds)}…`;
  if (files) offerDownloads(files, file.name.replace(/\.[^.]*$/, ""));
}

function offerDownloads(files, stem) {
  for (const link of links) {
    link.href = URL.createObjectURL(new Blob([files[link.dataset.format]]));
    link.download = `${stem}.${link.dataset.format}`;
  }
  byId("downloads").hidden = false;
}

function clock(seconds) {
  const tenths = Math.round(seconds * 10);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

function play({ start, end }) {
  player.currentTime = start;
  pauseAt = end;
  player.play().catch(({ name }) => {
    if (name === "NotSupportedError") complain("This browser cannot play this kind of video.");
  });
}

player.ontimeupdate = () => {
  setVariables(timeline, { now: player.currentTime });
  if (player.currentTime >= pauseAt) player.pause();
};
player.onpause = () => (pauseAt = Infinity);
timeline.onclick = ({ clientX }) => {
  const { left, width } = timeline.getBoundingClientRect();
  player.currentTime = ((clientX - left) / width) * length;
};

byId("video-close").onclick = () => {
  close();
  byId("video-choose").focus();
};
byId("video-choose").onclick = () => byId("video-file").click();
byId("video-file").onchange = ({ target }) => {
  if (target.files.length) open(target.files[0]);
  target.value = "";
};
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") open(event.dataTransfer.files[0]);
  });
}
