// Numbers and values as people read them.

export const UNKNOWN = "–";
export const NO_DOLLARS = 1e-9; // what is left of a reservation after its refund

const known = (format) => (value) => (Number.isFinite(value) ? format(value) : UNKNOWN);
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const plain = new Intl.NumberFormat("en");
const dated = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const two = (value) => String(Math.floor(value)).padStart(2, "0");

export const count = known(plain.format);
export const compact = known((value) => (value < 10_000 ? count(value) : short.format(value)));
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = known((share) => `${Math.round(share * 100)}%`);

export const dollars = known((value) => {
  if (Math.abs(value) < NO_DOLLARS) return "$0";
  return `$${value.toFixed(value < 0.01 ? 4 : value < 1 ? 3 : 2)}`;
});

export const clock = known(
  (seconds) => `${Math.floor(seconds / 3600)}:${two((seconds / 60) % 60)}:${two(seconds % 60)}`,
);

export const duration = known((seconds) => {
  if (seconds < 10) return `${seconds.toFixed(1)}s`;
  if (seconds < 60) return `${Math.floor(seconds)}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m${two(seconds % 60)}`;
  return `${Math.floor(seconds / 3600)}h${two((seconds / 60) % 60)}`;
});

export const date = (text) => known(dated.format)(Date.parse(text));

/** Returns `leave-bedroom` as `Leave bedroom`. */
export const words = (name) =>
  String(name)
    .replace(/[-_]/g, " ")
    .replace(/^./, (first) => first.toUpperCase());

/** Returns `ready-for-gym` as `Ready for Gym`. */
export const milestoneName = (name) =>
  words(name)
    .replace(/ (?!for )./g, (first) => first.toUpperCase())
    .replace(/^Ss /, "S.S. ");

export const listed = (value) => (Array.isArray(value) ? value : value ? [value] : []);
export const isObject = (value) => typeof value === "object" && value !== null;

/** Returns a JSON value as an indented outline in which texts keep their line breaks. */
export function outline(value, indent = "") {
  if (typeof value === "string") return indent + value.replaceAll("\n", `\n${indent}`);
  if (isFlat(value)) return indent + JSON.stringify(value ?? null);
  const lines = Object.entries(value).map(([key, item]) => {
    if (Array.isArray(value))
      return `${indent}- ${outline(item, `${indent}  `).slice(indent.length + 2)}`;
    const inline = typeof item === "string" ? !item.includes("\n") : isFlat(item);
    return `${indent}${key}:${inline ? ` ${outline(item)}` : `\n${outline(item, `${indent}  `)}`}`;
  });
  return lines.join("\n");
}

function isFlat(value) {
  if (!isObject(value) || !Object.keys(value).length) return true;
  return Array.isArray(value) && !value.some(isObject) && JSON.stringify(value).length <= 80;
}
