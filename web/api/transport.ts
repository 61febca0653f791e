// The one client that every call goes through.
import createClient from "openapi-fetch";

import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

export type EventStream = Pick<EventSource, "onopen" | "onerror" | "onmessage" | "readyState" | "close">;

/** The way to the core. The site puts its worker in the place of HTTP. */
export const core = {
  fetch: (request: Request): Promise<Response> =>
    fetch(request).catch(() => {
      throw new Error("The wall cannot reach seeit. Is it still running?");
    }),
  events: (): EventStream => new EventSource("/api/events"),
};

export const client = createClient<paths>({ fetch: (request) => core.fetch(request) });

interface Outcome<Data> {
  data?: Data;
  error?: Schemas["Error"];
  response: Response;
}

/** Throws the server's own message if it refuses. A proxy's error page has none. */
export async function reply<Data>(call: Promise<Outcome<Data>>): Promise<Data> {
  const { data, error, response } = await call;
  if (!response.ok) throw new Error(error?.error ?? `The request failed with status ${response.status}.`);
  return data as Data;
}

/** The options that send a file as the body. OpenAPI calls such a body a string. */
export function fileBody(file: Blob): { body: string; bodySerializer: () => Blob; headers: HeadersInit } {
  return { body: "", bodySerializer: () => file, headers: { "Content-Type": "application/octet-stream" } };
}

/** The file is fetched rather than linked to, so that a refusal shows as a message and is not saved as the file. */
export async function download(name: string, call: Promise<Outcome<Blob>>): Promise<void> {
  saveFile(name, await reply(call));
}

export function saveFile(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The options that fill in a route's path. */
export function at<Path>(path: Path): { params: { path: Path } } {
  return { params: { path } };
}
