// The one client that every call goes through.
import { t } from "@lingui/core/macro";
import { QueryClient, type QueryFunctionContext, type QueryKey } from "@tanstack/react-query";
import createClient from "openapi-fetch";
import createQueries from "openapi-react-query";

import { refusalInWords } from "../language/sentences";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

export type EventStream = Pick<EventSource, "onopen" | "onerror" | "onmessage" | "readyState" | "close">;

/** The way to the core. The site puts its worker in the place of HTTP. */
export const core = {
  fetch: (request: Request): Promise<Response> =>
    fetch(request).catch(() => {
      throw new Error(t`The wall cannot reach seeit. Is it still running?`);
    }),
  events: (): EventStream => new EventSource("/api/events"),
};

export const client = createClient<paths>({ fetch: (request) => core.fetch(request) });

// A refusal is thrown with the server's own message. A proxy's error page has none.
client.use({
  async onResponse({ response }) {
    if (response.ok) return;
    const refusal = (await response.json().catch(() => undefined)) as Schemas["Error"] | undefined;
    throw new Error(refusal?.error ? refusalInWords(refusal) : t`The request failed with status ${response.status}.`);
  },
});

export const reply = async <Data>(call: Promise<{ data?: Data }>): Promise<Data> => (await call).data as Data;

/** A request that changes nothing. Parts of the page that want the same one share it, and the last to leave stops it. */
export interface Read<Reply> {
  queryKey: QueryKey;
  queryFn(context: QueryFunctionContext): Reply | Promise<Reply>;
}

export const read = createQueries(client).queryOptions;

// A reply is kept only while something shows it. The server is on this machine, so the network's state is no matter.
export const cache = new QueryClient({
  defaultOptions: { queries: { gcTime: 0, staleTime: Infinity, retry: false, networkMode: "always" } },
});

/** For an act that needs the present state. A shared request may have been sent before that state came about. */
export async function fetchNow<Reply>(wanted: Read<Reply>): Promise<Reply> {
  return wanted.queryFn({
    queryKey: wanted.queryKey,
    client: cache,
    meta: undefined,
    signal: new AbortController().signal,
  });
}

/** The options that send a file as the body. OpenAPI calls such a body a string. */
export function fileBody(file: Blob): { body: string; bodySerializer: () => Blob; headers: HeadersInit } {
  return { body: "", bodySerializer: () => file, headers: { "Content-Type": "application/octet-stream" } };
}

/** The file is fetched rather than linked to, so that a refusal shows as a message and is not saved as the file. */
export async function download(name: string, call: Promise<{ data?: Blob }>): Promise<void> {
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
