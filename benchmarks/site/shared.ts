import type { Page } from "playwright-core";

/** With a body it is a POST. */
export function callWorker<Reply>(page: Page, path: string, body?: object): Promise<Reply> {
  const options = JSON.stringify(body ? { method: "POST", body: JSON.stringify(body) } : {});
  return page.evaluate(`seeit.fetch(new Request("/api/${path}", ${options})).then(async (response) => {
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  })`);
}

/** The median, and the range. */
export function spread(values: number[], digits: number): string {
  const sorted = values.toSorted((one, other) => one - other).map((value) => value.toFixed(digits));
  return `${sorted[Math.floor(sorted.length / 2)]} (${sorted[0]}-${sorted.at(-1)})`;
}
