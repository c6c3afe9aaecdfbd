// An event as a mark on a timeline and as a row in a list.

import { element, fromTemplate, setVariables, tint } from "./dom.js";

export function eventMark({ start, end, label }) {
  const mark = tint(element("span"), label);
  mark.title = label;
  setVariables(mark, { start, end });
  return mark;
}

/** A row that says `when` the event was, with one button. */
export function eventRow({ label, score }, when, action, onClick) {
  const row = tint(fromTemplate("event-template"), label);
  const [name, note, button] = row.children;
  name.textContent = label;
  note.textContent = `${when} · score ${score.toFixed(2)}`;
  button.textContent = action;
  button.ariaLabel = `${action}: ${label}, ${when}`;
  button.onclick = () => onClick(row);
  return row;
}
