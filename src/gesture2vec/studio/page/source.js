// The switch between the camera and a video file.

import { cameraIsOn, stopCamera } from "./camera.js";
import { byId } from "./dom.js";

export function showSource(source) {
  document.querySelector(`[name="source"][value="${source}"]`).checked = true;
  byId("camera-view").hidden = source !== "camera";
  byId("video-view").hidden = source !== "video";
  // A camera that cannot be seen should not be on.
  if (source === "video" && cameraIsOn()) stopCamera();
  if (source === "camera") byId("player").pause();
}

document.querySelector(".switch").onchange = ({ target }) => showSource(target.value);
