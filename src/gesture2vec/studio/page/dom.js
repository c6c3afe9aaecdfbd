// Small helpers for the page. Users' text only ever goes into `textContent` and `value`.

export const byId = (id) => document.getElementById(id);

export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

export const element = (tag, text = "") =>
  Object.assign(document.createElement(tag), { textContent: text });

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Write only what changed, so that screen readers do not repeat it. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setVariables(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, value);
}

const hues = new Map();

/** Give a node its gesture's colour. The golden angle keeps any number of colours apart. */
export function tint(node, label) {
  if (!hues.has(label)) hues.set(label, (275 + 137.5 * hues.size) % 360);
  setVariables(node, { hue: hues.get(label) });
  return node;
}

/** Make a list show `keys` in order. Items that stay keep their node, and so the focus. */
export function syncList(list, keys, create) {
  const wanted = new Set(keys);
  for (const node of [...list.children]) if (!wanted.has(node.dataset.key)) node.remove();
  const existing = new Map([...list.children].map((node) => [node.dataset.key, node]));
  return [...wanted].map((key, index) => {
    const node = existing.get(key) ?? create(key);
    node.dataset.key = key;
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
    return node;
  });
}
