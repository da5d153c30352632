// Elements are made only here, and a string only ever becomes a text node or an attribute's value.

export const $ = (selector) => document.querySelector(selector);

/** h("button.primary", {onclick}, "Book"). An attribute or a child that is false or null is left out. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "vars") Object.entries(value).forEach(([key, to]) => element.style.setProperty(`--${key}`, to));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

export const button = (label, onclick, style = "plain", attributes = {}) =>
  h(`button.${style}`, { type: "button", onclick, ...attributes }, label);

/** For a button whose place another may take: the second half of a double click must not press that. */
export const firstClick = (run) => (event) => void (event.detail < 2 && run());

export const field = (label, control) => h("label", null, label, control);

export const options = (names, chosen) =>
  names.map((name) => h("option", { value: name, selected: name === chosen }, name));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const joined = (...parts) => parts.filter(Boolean).join(" · ");

/** Makes `parent` hold `children`, keeping the nodes that it can, and so the focus, the scroll and a tap under way. */
export function paint(parent, ...children) {
  const known = new Map([...parent.childNodes].map((node, index) => [identity(node, index), node]));
  const wanted = nodes(children).map((fresh, index) => {
    const old = known.get(identity(fresh, index));
    known.delete(identity(fresh, index));
    return old ? update(old, fresh) : fresh;
  });
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const nodes = (children) =>
  children.flat(Infinity).map((child) => (child instanceof Node ? child : new Text(child || "")));

const identity = (node, index) => `${node.nodeName} ${node.dataset?.key ?? `#${index}`}`;

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue; // what is unfolded is the reader's choice
    if (name === "style") old.style.cssText = fresh.style.cssText;
    else if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (name === "value" && old.value !== value) old.value = value;
  }
  old.onclick = fresh.onclick;
  old.onchange = fresh.onchange;
  paint(old, [...fresh.childNodes]);
  return old;
}
