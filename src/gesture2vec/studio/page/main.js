import { cameraIsOn, startCamera } from "./camera.js";
import { byId, setText } from "./dom.js";
import { showGestures } from "./gestures.js";
import { setBones } from "./live.js";
import { OFFLINE, watchGestures } from "./server.js";
import { setVideoLimit } from "./video.js";

function showStatus(text, problem) {
  setText(byId("saved"), text);
  byId("saved").classList.toggle("problem", problem);
}

watchGestures(
  (state) => {
    showStatus(state.problem ?? `Every change is saved to ${state.file}`, Boolean(state.problem));
    setBones(state.bones);
    setVideoLimit(state.max_video_bytes);
    showGestures(state);
    byId("describe-form").hidden = !state.can_describe;
    byId("describe-missing").hidden = state.can_describe;
  },
  () => showStatus(OFFLINE, true),
);

// A reload carries on with the camera, but a first visit or a new tab waits to be asked.
if (sessionStorage.cameraOn) startCamera();
addEventListener("pagehide", () => (sessionStorage.cameraOn = cameraIsOn() ? "1" : ""));
