// Takes the manual's picture of each view. Usage: view-pictures.ts [FOLDER WIDTH HEIGHT THEME]
import { join } from "node:path";

import { SMOL, startWall } from "../tests/web/live_wall.ts";

const [folder = "docs/pictures", width = "1280", height = "720", theme = "light"] = process.argv.slice(2);
const SYSTEM = "You work in a bakery. It opens at six. Its cat is called Marzipan. Rye sells out first.";
const OTHER = JSON.stringify({ question: "What is the cat called?", system: SYSTEM.replace("Marzipan", "Pepper") });

const wall = await startWall(["--model", SMOL]);
try {
  const viewport = { width: Number(width), height: Number(height) };
  const page = await wall.open({ viewport, colorScheme: theme === "dark" ? "dark" : "light" });
  await page.locator(".model-name").waitFor({ timeout: 600_000 });

  const post = (path: string, body: object): Promise<unknown> =>
    page.evaluate((sent) => fetch(`/api/${sent.path}`, { method: "POST", body: sent.body }), {
      path,
      body: JSON.stringify(body),
    });

  async function ask(request: object): Promise<void> {
    await page.evaluate(() => (location.hash = "view=chat"));
    await post("answers", { use_setup: true, ...request });
    await page.waitForTimeout(500);
    await page.locator("[data-stop]").last().waitFor();
  }

  async function shoot(name: string, address: Record<string, string>): Promise<void> {
    await page.evaluate((hash) => (location.hash = hash), String(new URLSearchParams(address)));
    await page.waitForTimeout(1000);
    await page.waitForFunction(() => !document.querySelector('[aria-busy="true"], progress, .waiting'));
    await page.waitForTimeout(1000);
    await page.screenshot({ path: join(folder, `${name}.webp`), quality: 70, fullPage: true });
  }

  /** The address of a token of the only answer on the wall, or of its first. */
  async function tokenThatSays(word?: string): Promise<Record<string, string>> {
    const texts = await page.locator(".answer-text .chip").allTextContents();
    return {
      view: "chat",
      answer: (await page.locator(".answer-text").getAttribute("data-answer")) ?? "",
      token: String(texts.findIndex((text) => !word || text.trim() === word) + 1),
    };
  }

  await post("setup", { dials: { temperature: 0.8, top_k: 40, top_p: 0.9, max_tokens: 24 }, seed: 1 });
  await ask({ question: "Why is the sky blue?" });
  const token = { view: "chat", answer: "1", token: "5" };
  for (const tab of ["guesses", "funnel", "explore", "whole"]) await shoot(tab, { ...token, tab });
  await shoot("sample", { ...token, tab: "sample", samples: "1,1" });
  await ask({ beside: 1, seed: 2 });
  await shoot("branches", { view: "branches", ticked: "1,2" });
  await page.evaluate(() => (location.hash = "view=compare"));
  await page.getByRole("button", { name: "Ask this of all" }).click();
  await page.locator(".column [data-stop]").nth(2).waitFor();
  await shoot("compare", { view: "compare" });

  await ask({ question: "My dog is called Zorblax." });
  await shoot("book", { view: "book", tab: "notes" });

  await post("clear", {});
  await post("setup", { reset: true, system: SYSTEM });
  await ask({ question: "What is the cat called?" });
  const name = await tokenThatSays("Mar");
  await shoot("why", { ...name, tab: "without" });
  await shoot("diff", { ...name, tab: "diff", change: "prompt", other_prompt: OTHER });
  await shoot("layers", { ...name, tab: "inside" });
  for (const tab of ["attention", "embeddings", "weights"]) await shoot(tab, { ...name, tab });

  await post("clear", {});
  await post("setup", { reset: true, dials: { max_tokens: 24 } });
  await ask({ question: "What is the capital of France?" });
  const city = { ...(await tokenThatSays("Paris")), rival: '"Rome"' };
  await shoot("parts", { ...city, tab: "parts", paint: "direct", model_part: "head:23.4" });
  const italy = { question: "What is the capital of Italy?", start: "The capital of Italy is" };
  await shoot("patch", { ...city, tab: "patch", patch_from: JSON.stringify(italy) });
  await ask({ question: "What should I do this weekend?", alone: true });
  await post("vectors", { ready_made: "sea" });
  const trying = JSON.stringify({ steer: [{ vector: "sea", strength: 1 }] });
  await shoot("steer", { ...(await tokenThatSays()), tab: "steer", trying });
} finally {
  await wall.close();
}
