// The camera: frames go to the server, and its answers come back as events on `camera`.

import { byId } from "./dom.js";
import { OFFLINE, socketAddress } from "./server.js";

const WISH = { video: { width: 640, height: 480, frameRate: 30, facingMode: "user" } };
// One frame is tracked, one waits and one is encoded. More would only add lag, so they are dropped.
const MOST_IN_FLIGHT = 3;
const PROBLEMS = {
  NotAllowedError: "Allow the camera for this page, with the icon beside the address, and try again.",
  NotFoundError: "No camera was found. Connect one, or try a video file instead.",
  NotReadableError: "Another program may be using the camera. Close it and try again.",
};

/** Sends "on" and "off", and "frame" and "recording" with the server's message as `detail`. */
export const camera = new EventTarget();
const announce = (type, detail) => camera.dispatchEvent(new CustomEvent(type, { detail }));

const video = byId("camera");
let session = null; // all that belongs to one time of being on

export const cameraIsOn = () => session !== null;

/** Resolves to true once the first frame has been tracked, or to false if none will be. */
export function startCamera() {
  if (session) return session.promise;
  const own = (session = { inFlight: 0, ...Promise.withResolvers() });
  showCover("Starting the camera…", "If your browser asks, allow it for this page.");
  open(own).catch((error) => own === session && stopCamera(PROBLEMS[error.name] ?? error.message));
  return own.promise;
}

export function stopCamera(problem) {
  const { stream, encoder, socket, callback, resolve } = session;
  session = video.srcObject = null;
  video.cancelVideoFrameCallback(callback);
  release(stream);
  encoder?.terminate();
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
  if (problem) showCover("The camera is not running", problem);
  else showCover("The camera is off", "Turn it on to record and recognise gestures.");
  resolve(false);
  announce("off");
}

export const tell = (message) => session.socket.send(JSON.stringify(message));

const release = (stream) => stream?.getTracks().forEach((track) => track.stop());

function showCover(title, help) {
  byId("camera-off").hidden = false;
  byId("camera-stop").hidden = !session;
  byId("camera-start").ariaDisabled = cameraIsOn();
  byId("camera-title").textContent = title;
  byId("camera-help").textContent = help;
}

async function open(own) {
  own.stream = await navigator.mediaDevices.getUserMedia(WISH);
  if (own !== session) return release(own.stream);
  own.stream.getVideoTracks()[0].onended = () =>
    stopCamera("The camera was disconnected. Connect it and try again.");
  own.socket = new WebSocket(socketAddress("/camera"));
  own.socket.onmessage = ({ data }) => receive(JSON.parse(data));
  own.socket.onclose = () => stopCamera(OFFLINE);
  own.encoder = new Worker("encoder.js");
  own.encoder.onmessage = ({ data }) => {
    if (data !== "beat") own.socket.send(data);
    else if (document.hidden) capture(own, performance.now());
  };
  const onFrame = (now, { captureTime }) => {
    own.callback = video.requestVideoFrameCallback(onFrame);
    capture(own, captureTime ?? now);
  };
  video.srcObject = own.stream;
  own.callback = video.requestVideoFrameCallback(onFrame);
  await video.play();
}

async function capture(own, milliseconds) {
  if (own.socket.readyState !== WebSocket.OPEN || own.inFlight >= MOST_IN_FLIGHT) return;
  own.inFlight += 1;
  try {
    const picture = await createImageBitmap(video);
    own.encoder.postMessage({ picture, seconds: milliseconds / 1000 }, [picture]);
  } catch {
    own.inFlight -= 1; // the video has no picture yet, or no more
  }
}

function receive(message) {
  if (message.type === "problem") return stopCamera(message.text);
  session.inFlight -= 1 + message.dropped;
  if (!byId("camera-off").hidden) {
    byId("camera-off").hidden = true;
    session.resolve(true);
    announce("on");
  }
  announce("frame", message);
  if (message.recording) announce("recording", message.recording);
}

byId("camera-start").onclick = startCamera;
byId("camera-stop").onclick = () => {
  stopCamera();
  byId("camera-start").focus();
};
