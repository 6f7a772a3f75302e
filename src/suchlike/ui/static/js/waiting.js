// What a view shows until what it needs has come.

import { close, pick } from "./documents.js";
import { button, empty, h, primary } from "./dom.js";
import { changed } from "./state.js";

// Nothing once `doc[slot]` has its value.
export function waiting(doc, slot, title) {
  const { value, error } = doc[slot];
  if (value) return null;
  if (!error) return empty(title, "Long documents take a few seconds.");
  const again = () => (delete doc[slot], changed());
  if (error.name === "AbortError") return empty("Cancelled", "Your work is kept.", primary("Carry on", again));
  const ways = h(
    ".row",
    {},
    primary("Open another file", () => pick()),
    button("Close this one", () => close(doc)),
  );
  return empty("That did not work", error.message, ways);
}
