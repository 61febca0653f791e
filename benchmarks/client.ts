// A script's way to the wall, and how the benchmarks report.
import type { WallEvent, EndedAnswer } from "../web/api/types.ts";

export class Client {
  readonly link: URL;
  readonly authorization: string;

  constructor(link: string) {
    this.link = new URL(link);
    this.authorization = `Bearer ${this.link.searchParams.get("key")}`;
  }

  async call(path: string, body?: object): Promise<Response> {
    const response = await fetch(`${this.link.origin}/api/${path}`, {
      headers: { authorization: this.authorization },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  async json<Reply>(path: string, body?: object): Promise<Reply> {
    return (await (await this.call(path, body)).json()) as Reply;
  }

  async ask(body: object): Promise<number> {
    return (await this.json<{ id: number }>("answers", body)).id;
  }

  async finished(id: number): Promise<EndedAnswer> {
    await (await this.call(`answers/${id}/events`)).text();
    return this.json(`answers/${id}`);
  }

  /** Reads the wall's events up to the first that is `wanted`. */
  async until(wanted: (event: WallEvent) => boolean): Promise<void> {
    let text = "";
    for await (const piece of (await this.call("events")).body?.pipeThrough(new TextDecoderStream()) ?? []) {
      const lines = (text + piece).split("\n");
      text = lines.pop() ?? "";
      if (lines.some((line) => line.startsWith("data: ") && wanted(JSON.parse(line.slice(6)) as WallEvent))) return;
    }
  }
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))] ?? NaN;
}

/** The median and the 95th percentile. */
export function report(name: string, values: number[]): void {
  console.log(name.padEnd(66) + [0.5, 0.95].map((share) => quantile(values, share).toFixed(1).padStart(9)).join(""));
}
