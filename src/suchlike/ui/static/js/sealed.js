// A frame for markup that is not ours. The sandbox stops scripts, forms and navigation, and the policy stops loads.

import { h } from "./dom.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

// It keeps our origin only so that we can measure its text: with scripts off, it can make no use of that.
export function sealed(markup, title, style = "") {
  const head = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${style}</style>`;
  return h("iframe", { sandbox: "allow-same-origin", title, srcdoc: head + markup });
}
