// The page's end of the worker: the same requests and events as over HTTP.
import { t } from "@lingui/core/macro";
import { create } from "zustand";

import { inWords } from "../language/sentences";
import { core, type EventStream } from "./transport";
import {
  NEEDS_CONSENT,
  NOT_FETCHED,
  type Reply,
  type ToPage,
  type ToWorker,
  type WorkerRequest,
} from "./workerMessages";

interface WorkerState {
  storageProblem?: string | undefined;
  /** With no `why`, another tab has taken over. */
  stopped?: { why: string | undefined };
}

export const useWorker = create<WorkerState>(() => ({}));

// The first runs the core, and the others are its threads.
const workers: Worker[] = [];
const waiting = new Map<number, (reply: Reply) => void>();
let requests = 0;
// Events wait here until the page follows them.
const unheard: string[] = [];
let stream: EventStream | undefined;

export const tellWorker = (message: ToWorker): void => workers[0]?.postMessage(message);

function passEventsOn(): void {
  for (const data of stream ? unheard.splice(0) : [])
    stream?.onmessage?.call(stream as EventSource, { data } as MessageEvent);
}

function adopt(worker: Worker): Worker {
  workers.push(worker);
  worker.onerror = ({ message }) => hear({ type: "stopped", why: message || NOT_FETCHED });
  return worker;
}

function hear(message: ToPage): void {
  if (message.type === "reply") {
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  } else if (message.type === "events") {
    unheard.push(...message.events);
    passEventsOn();
  } else if (message.type === "storage") {
    useWorker.setState({ storageProblem: message.problem });
  } else if (message.type === "start helper") {
    const index = workers.length - 1;
    adopt(new Worker(message.url, message.options)).onmessage = ({ data }: MessageEvent<unknown>) =>
      tellWorker({ type: "helper", index, data });
  } else if (message.type === "helper") {
    workers[message.index + 1]?.postMessage(message.data);
  } else {
    for (const worker of workers) worker.terminate();
    useWorker.setState({ stopped: { why: message.why } });
  }
}

export async function askWorker(
  method: string,
  path: string,
  query: string,
  body: WorkerRequest["body"],
  signal?: AbortSignal,
): Promise<Response> {
  signal?.throwIfAborted();
  const id = ++requests;
  tellWorker({ type: "request", id, method, path, query, body });
  signal?.addEventListener("abort", () => tellWorker({ type: "abandon", id }));
  const reply = await new Promise<Reply>((resolve) => waiting.set(id, resolve));
  signal?.throwIfAborted();
  return new Response(reply.body, { status: reply.status, headers: { "Content-Type": reply.contentType } });
}

/** Whatever leads to a download, a lesson or a list, its size is said here first. */
async function fetchFromWorker(request: Request): Promise<Response> {
  const { pathname, search } = new URL(request.url);
  const body = await request.arrayBuffer();
  const response = await askWorker(request.method, pathname, search, body, request.signal);
  if (response.status !== NEEDS_CONSENT) return response;
  const { error } = (await response.clone().json()) as { error: string };
  return confirm(`${inWords(error)} ${t`Download it now?`}`)
    ? askWorker(request.method, pathname, "agreed", body)
    : response;
}

function openStream(): EventStream {
  const opened: EventStream = {
    onopen: null,
    onerror: null,
    onmessage: null,
    readyState: 1,
    close: () => (stream = undefined),
  };
  queueMicrotask(() => {
    stream = opened;
    opened.onopen?.call(opened as EventSource, new Event("open"));
    passEventsOn();
  });
  return opened;
}

export function connectTo(worker: Worker): void {
  adopt(worker).onmessage = ({ data }: MessageEvent<ToPage>) => hear(data);
  Object.assign(core, { fetch: fetchFromWorker, events: openStream });
  // For the browser's console: await seeit.fetch(new Request("/api/model"))
  Object.assign(globalThis, { seeit: core });
}
