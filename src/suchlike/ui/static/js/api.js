// Talking to the server. The token is the address's fragment, which browsers send to no one.

import { h } from "./dom.js";

export async function call(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${location.hash.slice(1)}` };
  const response = await fetch(`api/documents${path}`, { method, headers, body, signal }).catch((error) => {
    throw signal?.aborted
      ? error
      : new Error("suchlike has stopped. Start it again in the terminal, and open its new address.");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export const request = (doc, job, details, signal) =>
  call("POST", `/${doc.key}`, JSON.stringify({ job, ...details }), signal);
export const query = async (...given) => (await request(...given)).json();
export const stem = (doc) =>
  doc.name
    .split(/[\\/]/)
    .at(-1)
    .replace(/\.\w+$/, "");

export async function download(response, name) {
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
