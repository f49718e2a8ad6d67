// Requests to the server that served the page.

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 if no answer came
  }
}

async function request(path, options, form = "json") {
  try {
    const response = await fetch(path, options);
    if (response.ok) return await response[form]();
    const { detail } = await response.json().catch(() => ({}));
    const message = typeof detail === "string" ? detail : `The server answered ${response.status}.`;
    throw new ApiError(message, response.status);
  } catch (error) {
    throw error instanceof ApiError ? error : new ApiError("The server does not answer.", 0);
  }
}

export const get = (path, query) => request(query ? `${path}?${new URLSearchParams(query)}` : path);
export const getPicture = (path) => request(path, {}, "blob");
export const post = (path, body = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
export const remove = (path) => request(path, { method: "DELETE" });
export const upload = (path, file) => request(path, { method: "POST", body: file });

const joined = (parts) => parts.map(encodeURIComponent).join("/");

/** Returns the path of something in a run. */
export const runPath = (...parts) => `/api/runs/${joined(parts)}`;

/** The same among the routes that exist only for this page. */
export const ownRunPath = (...parts) => `/api/dashboard/runs/${joined(parts)}`;
