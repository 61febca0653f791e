import type { ToPage } from "../../api/workerMessages";

/**
 * Stands in for Worker when the core starts its threads, and has the page start them and pass their messages on. Firefox at times hangs when
 * one worker starts others.
 */
export class Helper {
  static readonly all: Helper[] = [];
  onmessage: ((event: { data: unknown }) => void) | undefined;
  private readonly index = Helper.all.push(this) - 1;

  constructor(url: string, options: WorkerOptions) {
    postMessage({ type: "start helper", url, options } satisfies ToPage);
  }

  postMessage(data: unknown): void {
    postMessage({ type: "helper", index: this.index, data } satisfies ToPage);
  }
}
