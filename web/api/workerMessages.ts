// What the page and its worker say to each other.

export interface Start {
  type: "start";
  /** The address of the site's folder. */
  base: string;
  threads: number;
}

export interface WorkerRequest {
  type: "request";
  id: number;
  method: string;
  path: string;
  query: string;
  body: ArrayBuffer | File[];
}

export interface Reply {
  status: number;
  contentType: string;
  body: Uint8Array<ArrayBuffer> | string;
}

/** A message for, or from, one of the core's threads. */
interface HelperMessage {
  type: "helper";
  index: number;
  data: unknown;
}

export type ToWorker = Start | HelperMessage | WorkerRequest | { type: "abandon"; id: number } | { type: "leave" };

export type ToPage =
  | ({ type: "reply"; id: number } & Reply)
  | { type: "events"; events: string[] }
  | { type: "storage"; problem: string | undefined }
  | { type: "start helper"; url: string; options: WorkerOptions }
  | HelperMessage
  | { type: "stopped"; why: string | undefined };

/** A request that would start a download gets this status, until it is sent again with `?agreed`. */
export const NEEDS_CONSENT = 428;

export const NOT_FETCHED = "A part of the site could not be fetched. Check the network, and reload.";
