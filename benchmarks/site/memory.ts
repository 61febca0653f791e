// The tab's memory, in a Chromium that Playwright does not drive, since that keeps a copy of each download. It needs Linux.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { startHost } from "../../tests/site/static_host.ts";

const host = await startHost();
const profile = mkdtempSync(join(tmpdir(), "seeit-"));

async function visit(steps: [name: string, script: string][]): Promise<void> {
  const flags = [
    "--headless",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--remote-debugging-port=0",
  ];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let address: string | undefined;
  for await (const line of createInterface(browser.stderr)) if ((address = /ws:\S+/.exec(line)?.[0])) break;
  browser.stderr.resume();
  const socket = new WebSocket(address ?? "");
  await once(socket, "open");
  let sent = 0;
  async function ask<Result>(method: string, params: object = {}, sessionId?: string): Promise<Result | undefined> {
    socket.send(JSON.stringify({ id: ++sent, method, params, sessionId }));
    for (;;) {
      const [{ data }] = (await once(socket, "message")) as [{ data: string }];
      const { id, result } = JSON.parse(data) as { id?: number; result?: Result };
      if (id === sent) return result;
    }
  }
  const tab = await ask<object>("Target.createTarget", { url: host.link });
  const session = await ask<{ sessionId: string }>("Target.attachToTarget", { ...tab, flatten: true });
  for (const [name, expression] of steps) {
    while (
      !(await ask<{ result: { value?: boolean } }>("Runtime.evaluate", { expression }, session?.sessionId))?.result
        .value
    )
      await sleep(300);
    const found = await ask<{ processInfo: { type: string; id: number }[] }>("SystemInfo.getProcessInfo");
    const peaks = found?.processInfo.map(({ type, id }) =>
      type === "renderer" ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]) : 0,
    );
    if (name) console.log(`The tab's peak ${name}: ${((1024 * Math.max(...(peaks ?? []))) / 1e6).toFixed(0)} MB`);
  }
  socket.send(JSON.stringify({ id: ++sent, method: "Browser.close" }));
  await once(browser, "exit");
}

const has = (selector: string): string => `Boolean(document.querySelector('${selector}'))`;
const click = (selector: string): string => `(document.querySelector('${selector}').click(), true)`;
const request = { question: "Write a long story.", dials: { temperature: 1, max_tokens: 400, banned_tokens: [0, 2] } };
const write = (name: string): [string, string][] => [
  ["", `(seeit.fetch(new Request("/api/answers", { method: "POST", body: '${JSON.stringify(request)}' })), true)`],
  [name, has("[data-stop]")],
];

try {
  await visit([
    ["with the stored answer", has(".chip")],
    ["", click(".doorstep-offer button")],
    ["after the download", `document.body.innerText.includes("Packing")`],
    ["after packing", has(".model-name")],
    ...write("on a first visit, with 400 tokens written"),
  ]);
  await visit([
    ["", has(".model-name")],
    ["", `(seeit.fetch(new Request("/api/clear", { method: "POST" })), true)`],
    ["", has(".first-screen")],
    ...write("on a return visit, with 400 tokens written"),
  ]);
} finally {
  await host.close();
  rmSync(profile, { recursive: true });
}
