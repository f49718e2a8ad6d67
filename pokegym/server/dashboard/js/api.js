// Requests to the server that served the page.

import { VIEWER, state, update } from "./store.js";

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 if no answer came
  }
}

async function request(path, query, options, form = "json") {
  const headers = { "Pokegym-Viewer": VIEWER };
  const url = query ? `${path}?${new URLSearchParams(query)}` : path;
  try {
    const response = await fetch(url, { headers, ...options });
    if (state.unanswered) update({ unanswered: false });
    if (response.ok) return await response[form]();
    const { detail } = await response.json().catch(() => ({}));
    const message = typeof detail === "string" ? detail : `The server answered ${response.status}.`;
    throw new ApiError(message, response.status);
  } catch (error) {
    if (error instanceof ApiError) throw error;
    update({ unanswered: true });
    throw new ApiError("The server does not answer.", 0);
  }
}

export const get = (path, query) => request(path, query);
export const getFile = (path, query) => request(path, query, {}, "blob");
export const upload = (path, body, query) => request(path, query, { method: "POST", body });
export const post = (path, body, query) => upload(path, JSON.stringify(body ?? {}), query);
export const remove = (path) => request(path, null, { method: "DELETE" });

const joined = (parts) => parts.map(encodeURIComponent).join("/");

/** Returns the path of something in a run. */
export const runPath = (...parts) => `/api/runs/${joined(parts)}`;

/** The same among the routes that exist only for this page. */
export const ownRunPath = (...parts) => `/api/dashboard/runs/${joined(parts)}`;
