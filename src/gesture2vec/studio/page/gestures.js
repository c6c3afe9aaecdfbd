// The list of gestures, with their examples, advice and live scores.

import { byId, element, fromTemplate, syncList, tint } from "./dom.js";
import { record } from "./recording.js";
import { replay } from "./replay.js";
import { edit } from "./server.js";

export function showGestures({ gestures, counter_examples, advice, sensitivity }) {
  byId("first-steps").hidden = gestures.length > 0;
  const list = byId("gestures");
  const focused = [...list.children].findIndex((card) => card.contains(document.activeElement));
  const cards = syncList(list, gestures.map(({ label }) => label), newCard);
  // A renamed gesture gets a new card, which must not leave the keyboard's user nowhere.
  if (document.activeElement === document.body) cards[focused]?.querySelector(".label").focus();
  gestures.forEach(({ label, examples, descriptions }, index) => {
    const part = (name) => cards[index].querySelector(name);
    const messages = advice.filter(({ labels }) => labels.includes(label)).map((a) => a.message);
    const removal = { action: "remove_example", label };
    showExamples(part(".examples"), examples, `example of “${label}”`, removal);
    syncList(part(".descriptions"), descriptions, (text) => element("li", `“${text}”`));
    syncList(part(".advice"), messages, (text) => element("li", text));
  });
  byId("ignored").hidden = counter_examples.length === 0;
  const removal = { action: "remove_counter_example" };
  showExamples(byId("counter-examples"), counter_examples, "counter-example", removal);
  byId("sensitivity").value = sensitivity;
}

function newCard(label) {
  const card = tint(fromTemplate("gesture-template"), label);
  const [name, more, remove] = card.querySelector(".heading").children;
  name.value = label;
  name.onchange = async () => {
    if (!(await edit({ action: "rename", label, to: name.value }))) name.value = label;
  };
  more.ariaLabel = `Record more of ${label}`;
  more.onclick = () => record(label);
  remove.ariaLabel = `Delete ${label}`;
  remove.onclick = () => edit({ action: "remove", label }, `Deleted “${label}”.`);
  card.querySelector(".score").ariaLabel = `Score of ${label}`;
  return card;
}

function showExamples(list, ids, what, removal) {
  syncList(list, ids, (id) => {
    const example = fromTemplate("example-template");
    const [canvas, remove] = example.children;
    canvas.ariaLabel = what;
    replay(canvas, id);
    remove.ariaLabel = remove.title = `Delete this ${what}`;
    remove.onclick = () => edit({ ...removal, id }, `Deleted one ${what}.`);
    return example;
  });
}

byId("sensitivity").onchange = ({ target }) =>
  edit({ action: "sensitivity", value: target.valueAsNumber });

byId("record-form").onsubmit = async (event) => {
  event.preventDefault();
  if (await record(byId("name").value)) byId("name").value = "";
};

byId("describe-form").onsubmit = async (event) => {
  event.preventDefault();
  if (!byId("name").reportValidity()) return;
  const [label, text] = [byId("name").value, byId("description").value];
  const button = event.target.querySelector("button");
  Object.assign(button, { disabled: true, textContent: "Reading…" });
  const added = await edit({ action: "describe", label, text }, `Described “${label}”.`);
  Object.assign(button, { disabled: false, textContent: "Add" });
  if (added) byId("name").value = byId("description").value = "";
};
