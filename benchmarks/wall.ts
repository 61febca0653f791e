// Measures the wall as a user meets it: in a browser, through the server. Its arguments go to `seeit serve`.
import { connect, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

import type { Page } from "playwright-core";

import type { Model, Timing } from "../web/api/types.ts";
import { startWall } from "../tests/web/live_wall.ts";
import { Client, report, timed } from "./client.ts";

const STORY = "Write a long story about a lighthouse.";
const RUNS = 7;
const OPEN_STREAMS = 200;

const wall = await startWall(process.argv.slice(2));
const client = new Client(wall.link);
const { link, authorization } = client;

async function timingOf(id: number): Promise<Timing> {
  return (await client.finished(id)).timing;
}

async function firstAnswers(): Promise<void> {
  const { model } = (await (await client.call("model")).json()) as { model: Model };
  // Prompts of one length that share only the template, so that the cache helps each alike.
  for (const [name, word, temperature] of [
    ["First", "Rain", 1],
    ["Second", "Snow", 1],
    ["Third", "Wind", 0],
  ] as const) {
    await sleep(3000); // Each starts on a machine at rest, as a person's question does.
    const timing = await timingOf(
      await client.ask({
        question: `${word} is what?`,
        system: model.system_prompt,
        dials: { temperature, max_tokens: 8 },
      }),
    );
    report(`${name} answer, 8 tokens at temperature ${temperature}`, [timing.total_ms]);
  }
}

async function stopAndAsk(name: string): Promise<void> {
  const [stops, firstTokens]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const id = await client.ask({ question: `${run} ${name.length} ${STORY}` });
    await sleep(600);
    stops.push(await timed(() => client.call(`answers/${id}/stop`, {}).then(() => timingOf(id))));
    firstTokens.push(
      await timed(async () =>
        timingOf(await client.ask({ question: `${run} ${name.length} Hello?`, dials: { max_tokens: 1 } })),
      ),
    );
  }
  report(`Stop, ${name}`, stops);
  report(`A new question's first token, ${name}`, firstTokens);
}

async function underLoad(): Promise<void> {
  await stopAndAsk("alone");
  await client.ask({ question: STORY, paused: true });
  const streams: Socket[] = Array.from({ length: OPEN_STREAMS }, () => {
    const socket = connect(Number(link.port), link.hostname).resume();
    socket.write(`GET /api/events HTTP/1.1\r\nHost: ${link.host}\r\nAuthorization: ${authorization}\r\n\r\n`);
    return socket;
  });
  await stopAndAsk(`with a paused answer and ${OPEN_STREAMS} streams`);
  for (const stream of streams) stream.destroy();
}

/** From a slider's input event until the new funnel is in the page. */
function dragTopP(page: Page): Promise<number[]> {
  return page.evaluate(async () => {
    const slider = document.querySelector<HTMLInputElement>('[data-dial="top_p"] [type=range]');
    const funnel = document.querySelector(".funnel");
    if (!slider || !funnel) throw new Error("The funnel is not open");
    const times: number[] = [];
    for (let move = 0; move < 120; move++) {
      await new Promise((resolve) => setTimeout(resolve, 40));
      const start = performance.now();
      await new Promise<void>((resolve) => {
        const observer = new MutationObserver(() => {
          if (funnel.ariaBusy === "true") return;
          observer.disconnect();
          resolve();
        });
        observer.observe(funnel, { attributeFilter: ["aria-busy"] });
        Reflect.set(HTMLInputElement.prototype, "value", String(0.99 - (move % 60) / 100), slider);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
      });
      times.push(performance.now() - start);
    }
    return times;
  });
}

async function funnel(): Promise<void> {
  await client.call("clear", {});
  const id = await client.ask({ question: STORY, dials: { max_tokens: 60 } });
  await timingOf(id);
  const replies: number[] = [];
  for (let move = 0; move < 120; move++) {
    const dials = { temperature: 0.8, repeat_penalty: 1.1, top_p: 0.99 - (move % 60) / 100 };
    replies.push(await timed(async () => (await client.call(`answers/${id}/inspect`, { position: 9, dials })).json()));
  }
  report("A dial's move, to the server's reply", replies);

  const page = await wall.open();
  await page.locator(".answer-text .chip").nth(9).click();
  await page.getByRole("slider", { name: "Temperature" }).fill("0.8");
  await page.getByRole("slider", { name: "Repeat penalty" }).fill("1.1");
  await page.locator(".verdict").waitFor();
  report("A dial's move, to the new funnel in the page", await dragTopP(page));
}

try {
  while (!(await (await client.call("model")).text()).includes('"ready"')) await sleep(500);
  console.log(`${"Milliseconds".padEnd(66)}   median     95th`);
  await firstAnswers();
  await underLoad();
  await funnel();
} finally {
  await wall.close();
}
