// The camera: frames go to the server, and its answers come back as events on `camera`.

import { byId } from "./dom.js";
import { socketAddress } from "./server.js";

// One frame is tracked while the next waits. More would only add lag, so they are dropped.
const MOST_IN_FLIGHT = 2;
const RETRY_MS = 1000;
const PROBLEMS = {
  NotAllowedError: "Allow the camera for this page, with the icon beside the address, and try again.",
  NotFoundError: "No camera was found. Connect one, or try a video file instead.",
  NotReadableError: "Another program may be using the camera. Close it and try again.",
};

/** Sends "on", "off", "frame" and "recording", with the server's message as `detail`. */
export const camera = new EventTarget();
const announce = (type, detail) => camera.dispatchEvent(new CustomEvent(type, { detail }));

const video = byId("camera");
let encoder, socket, starting, retry, callback;
let inFlight = 0;

/** Resolves to whether the camera is on. */
export function startCamera() {
  starting ??= open().catch((error) => {
    stopCamera(PROBLEMS[error.name] ?? error.message);
    return false;
  });
  return starting;
}

export function stopCamera(problem) {
  clearTimeout(retry);
  video.cancelVideoFrameCallback(callback);
  video.srcObject?.getTracks().forEach((track) => track.stop());
  encoder?.terminate();
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  video.srcObject = encoder = socket = starting = null;
  byId("camera-off").hidden = false;
  byId("camera-stop").hidden = true;
  byId("camera-title").textContent = problem ? "The camera is not running" : "The camera is off";
  byId("camera-help").textContent = problem ?? "Turn it on to record and recognise gestures.";
  announce("off");
}

const connected = () => socket?.readyState === WebSocket.OPEN;

/** Returns whether the message could be sent. */
export function tell(message) {
  if (connected()) socket.send(JSON.stringify(message));
  return connected();
}

async function open() {
  const wish = { width: 640, height: 480, frameRate: 30, facingMode: "user" };
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wish });
  video.srcObject.getVideoTracks()[0].onended = () =>
    stopCamera("The camera was disconnected. Connect it and try again.");
  await video.play();
  encoder = new Worker("encoder.js");
  encoder.onmessage = ({ data }) => {
    if (data === "beat") document.hidden && capture(performance.now());
    else if (connected()) socket.send(data);
  };
  byId("camera-off").hidden = true;
  byId("camera-stop").hidden = false;
  connect();
  onVideoFrame(performance.now(), {});
  return true;
}

function connect() {
  socket = new WebSocket(socketAddress("/camera"));
  socket.onopen = () => {
    inFlight = 0;
    announce("on");
  };
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "problem") return stopCamera(message.text);
    inFlight = Math.max(inFlight - 1 - message.dropped, 0);
    announce("frame", message);
    if (message.recording) announce("recording", message.recording);
  };
  socket.onclose = () => {
    announce("off");
    retry = setTimeout(connect, RETRY_MS);
  };
}

function onVideoFrame(now, { captureTime }) {
  callback = video.requestVideoFrameCallback(onVideoFrame);
  capture(captureTime ?? now);
}

async function capture(milliseconds) {
  if (!connected() || inFlight >= MOST_IN_FLIGHT) return;
  inFlight += 1;
  try {
    const picture = await createImageBitmap(video);
    encoder.postMessage({ picture, seconds: milliseconds / 1000 }, [picture]);
  } catch {
    inFlight -= 1; // the camera stopped meanwhile
  }
}

byId("camera-start").onclick = startCamera;
byId("camera-stop").onclick = () => {
  stopCamera();
  byId("camera-start").focus();
};
