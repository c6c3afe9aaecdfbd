// Talking to the studio's server.

import { complain, notify } from "./toast.js";

export const OFFLINE = "The studio is not running. Start it again; your gestures are saved.";
const RETRY_MS = 1000;

export const socketAddress = (path) => `ws://${location.host}${path}`;

/** A response, or an Error with the server's own words. */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error(OFFLINE);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** Change the gesture set, and say so if there is a `message`. Resolves to whether it worked. */
export async function edit(change, message) {
  try {
    const response = await request("/edit", { method: "POST", body: JSON.stringify(change) });
    const { undo } = await response.json();
    if (message) notify(message, { undo: undo && (() => edit({ action: "accept", id: undo })) });
    return true;
  } catch (error) {
    complain(error.message);
    return false;
  }
}

/** Hear of the gesture set now and after each change, whoever makes it. */
export function watchGestures(onState, onOffline) {
  const socket = new WebSocket(socketAddress("/gestures"));
  socket.onmessage = ({ data }) => onState(JSON.parse(data));
  socket.onclose = () => {
    onOffline();
    setTimeout(watchGestures, RETRY_MS, onState, onOffline);
  };
}
