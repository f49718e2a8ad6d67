// Making elements. Strings only ever become text nodes: nothing here parses markup.

export const $ = (id) => document.getElementById(id);

const present = (child) => child !== null && child !== undefined && child !== false && child !== "";

/** Returns an element: `h("p.note.faint", {title: "..."}, "text", child)`. */
export function h(spec, properties, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name === "data") Object.assign(element.dataset, value);
    else if (name === "share") element.style.setProperty("--share", clamp(value || 0, 0, 1));
    else if (name.includes("-") || name === "role") element.setAttribute(name, value);
    else element[name] = value;
  }
  return fill(element, ...children);
}

/** Replaces an element's children; lists are flattened and empty values left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const button = (spec, label, onclick, properties) =>
  h(`button${spec}`, { type: "button", onclick, ...properties }, label);

export const empty = (text) => h("p.empty", {}, text);

/** Returns a bar that is filled to `value` of `most`. Its `tone` names a colour. */
export const meter = (label, value, most, tone) =>
  h("span.meter", {
    role: "meter",
    "aria-label": label,
    "aria-valuenow": Math.min(value, most),
    "aria-valuemax": most,
    share: value / most,
    data: { tone },
  });

/** Returns labelled figures, given `[label, value]` pairs. */
export const figures = (pairs) =>
  h(
    "dl.figures",
    {},
    pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))),
  );

/** Gives a select `[value, label, title]` options, and keeps its choice if that is still one. */
export function offer(select, options) {
  const chosen = select.value;
  fill(
    select,
    options.map(([value, label, title = ""]) => h("option", { value, title }, label)),
  );
  if (options.some(([value]) => String(value) === chosen)) select.value = chosen;
}

/** Scrolls a box, and no box around it, so that an element inside is in sight. */
export function reveal(box, element) {
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - Math.max((outer.height - inner.height) / 2, 0);
  }
}

export const isTextBox = (element) => element.matches("input:not([type=range], [type=checkbox])");
