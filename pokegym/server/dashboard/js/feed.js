// A window on a long list of a run's turns or events. Only that window is fetched and drawn.

import { get, ownRunPath } from "./api.js";
import { button, empty, fill, h, reveal } from "./dom.js";
import { count } from "./format.js";
import { oneAtATime } from "./pacing.js";
import { state, total, watch } from "./store.js";
import { inBackground } from "./toast.js";

const PAGE = 40; // items in one request
const KEPT = 3 * PAGE; // items in the page at most
const SLACK = 24; // pixels from the end that still count as the end

export class Feed {
  #items = [];
  #start = 0; // the index of the first of them
  #run = null;
  #cursor; // the step that the window was last placed for
  #wish = null; // the page that a person asked for: -1 the one before, 1 the newest or the next
  #pinned = true; // whether it is scrolled to its end

  /**
   * @param box The element that scrolls.
   * @param name `turns` or `events`.
   * @param draw Returns an item's `li`, given the item and its run. Its `.stop` takes the focus.
   * @param current Returns the index of the item that a step belongs to, given the items.
   * @param nothing What an empty list says.
   * @param shown Returns whether the box is in sight.
   */
  constructor({ box, name, draw, current, nothing, shown = () => true }) {
    Object.assign(this, { box, name, draw, current, shown });
    const sync = oneAtATime(
      inBackground(() => this.#sync()),
      100,
    );
    const pager = (wish) =>
      button(".more", "", () => {
        this.#wish = wish;
        sync();
      });
    [this.earlier, this.later] = [pager(-1), pager(1)];
    [this.list, this.nothing] = [h("ol"), empty(nothing)];
    fill(box, this.earlier, this.list, this.nothing, this.later);
    this.#label();
    box.addEventListener("keydown", (event) => this.#moveFocus(event));
    box.addEventListener("scroll", () => {
      this.#pinned = box.scrollHeight - box.scrollTop - box.clientHeight < SLACK;
    });
    new ResizeObserver(() => this.#follows() && this.#toEnd()).observe(box);
    watch((s) => [s.run, s.cursor, total(name), shown(), s.connections], sync);
  }

  get #end() {
    return this.#start + this.#items.length;
  }

  // It stays put while somebody has scrolled back, has a card open, or is choosing one by key.
  #follows() {
    return (
      this.#cursor === null && this.#pinned && !this.list.querySelector("[open], :focus-visible")
    );
  }

  async #sync() {
    const { run, cursor } = state;
    if (run === null || !this.shown()) return;
    const [wish, size] = [this.#wish, total(this.name)];
    const moved = run !== this.#run || cursor !== this.#cursor;
    this.#wish = null;
    if (cursor === null && (moved || wish === 1 || (!wish && this.#follows()))) {
      for (const card of this.list.querySelectorAll("[open]")) card.open = false;
      const joins = run === this.#run && size >= this.#end && size - this.#end <= PAGE;
      if (!joins) await this.#replace(run, -PAGE);
      else if (size > this.#end) await this.#append();
      if (moved || wish || this.#follows()) this.#toEnd();
    } else if (moved) {
      if (run !== this.#run || !this.#covers(cursor)) await this.#centre(run, cursor);
    } else if (wish === -1) {
      await this.#prepend();
    } else if (wish === 1 || (size > this.#end && this.#items.length + PAGE <= KEPT)) {
      await this.#append();
    }
    this.#cursor = cursor;
    this.#label();
    const marked = this.#mark(cursor);
    const reading = this.list.querySelector("[open]:focus-within");
    if (moved && marked && !reading) reveal(this.box, marked);
  }

  #covers(step) {
    const items = this.#items;
    const afterFirst = this.#start === 0 || items[0]?.step < step;
    return afterFirst && (this.#end >= total(this.name) || step < items.at(-1)?.step);
  }

  async #page(run, start, limit) {
    const page = await get(ownRunPath(run, this.name), { start, limit });
    const items = page[this.name];
    return { start: page.start, items, rows: items.map((item) => this.draw(item, run)) };
  }

  async #centre(run, step) {
    const before = await get(ownRunPath(run, this.name), { until_step: step, start: -1, limit: 1 });
    await this.#replace(run, Math.max(before.total - PAGE / 2, 0));
  }

  async #replace(run, from) {
    const { start, items, rows } = await this.#page(run, from, PAGE);
    [this.#run, this.#start, this.#items] = [run, start, items];
    fill(this.list, rows);
  }

  async #append() {
    const { items, rows } = await this.#page(this.#run, this.#end, PAGE);
    this.#items.push(...items);
    this.list.append(...rows);
    for (; this.#items.length > KEPT; this.#start++) {
      this.#items.shift();
      this.list.firstChild.remove();
    }
  }

  async #prepend() {
    const limit = Math.min(PAGE, this.#start);
    if (!limit) return;
    const { start, items, rows } = await this.#page(this.#run, this.#start - limit, limit);
    const height = this.box.scrollHeight;
    [this.#start, this.#items] = [start, [...items, ...this.#items].slice(0, KEPT)];
    this.list.prepend(...rows);
    this.box.scrollTop += this.box.scrollHeight - height;
    this.#pinned = false;
    while (this.list.children.length > KEPT) this.list.lastChild.remove();
  }

  #toEnd() {
    this.#label();
    this.box.scrollTop = this.box.scrollHeight;
    this.#pinned = true;
  }

  #label() {
    const later = total(this.name) - this.#end;
    const newer = `${count(later)} ${state.cursor === null ? "newer" : "later"}`;
    Object.assign(this.earlier, {
      hidden: !this.#start,
      textContent: `${count(this.#start)} earlier`,
    });
    Object.assign(this.later, { hidden: later <= 0 || this.#follows(), textContent: newer });
    this.nothing.hidden = this.#items.length > 0;
  }

  /** Marks the item of a step, dims those after it, and returns its row. */
  #mark(step) {
    const current = step === null ? -1 : this.current(this.#items, step);
    [...this.list.children].forEach((row, index) => {
      row.setAttribute("aria-current", index === current);
      row.classList.toggle("ahead", step !== null && index > current);
    });
    return step === null ? null : this.list.children[Math.max(current, 0)];
  }

  // The list is one stop of the Tab key; arrows move within it.
  #moveFocus(event) {
    const stops = [...this.list.querySelectorAll(".stop")];
    const at = stops.indexOf(event.target);
    if (at < 0 && event.target !== this.box) return;
    const first = this.list.querySelector("[aria-current=true] .stop") ?? stops.at(-1);
    const by = (offset) => (at < 0 ? first : stops[at + offset]);
    const targets = { ArrowUp: by(-1), ArrowDown: by(1), Home: stops[0], End: stops.at(-1) };
    // An open card is longer than the box, and the arrows have to scroll through it.
    if (!targets[event.key] || event.target.parentElement.open) return;
    event.preventDefault();
    targets[event.key].focus();
  }
}
