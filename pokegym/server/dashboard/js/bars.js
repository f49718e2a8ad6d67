// A turn's probabilities, as bars.

import { h } from "./dom.js";
import { isObject, percent } from "./format.js";

/** Returns the bars of the likeliest `most` options, or null if there are none. */
export function bars(probabilities, most = Infinity) {
  const shares = Object.entries(isObject(probabilities) ? probabilities : {})
    .filter(([, share]) => typeof share === "number" && share >= 0 && share <= 1)
    .sort(([, a], [, b]) => b - a);
  const drawn = shares
    .slice(0, most)
    .map(([label, share]) =>
      h(
        "span.probability",
        { share },
        h("b", {}, percent(share)),
        h("span.clipped", { title: label }, label),
      ),
    );
  return drawn.length ? h("span.bars", {}, drawn) : null;
}
