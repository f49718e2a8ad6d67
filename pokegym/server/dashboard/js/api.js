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

const json =
  (method) =>
  (path, body = {}) =>
    request(path, {
      method,
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });

export const get = (path, query) => request(query ? `${path}?${new URLSearchParams(query)}` : path);
export const getPicture = (path) => request(path, {}, "blob");
export const post = json("POST");
export const put = json("PUT");
export const remove = (path) => request(path, { method: "DELETE" });
export const upload = (path, file) => request(path, { method: "POST", body: file });

/** Returns the path of something in a run. */
export const runPath = (...parts) => `/api/runs/${parts.map(encodeURIComponent).join("/")}`;
