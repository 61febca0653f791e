// A fresh SillyTavern on loopback, and what a user does in it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Page } from "playwright-core";
import { expect, vi } from "vitest";

import { freePort } from "../web/live_wall.ts";

const OFFLINE = {
  enableDownloadableTokenizers: false,
  extensions: { autoUpdate: false, models: { autoDownload: false } },
};

export async function startTavern(): Promise<{ url: string; stop: () => Promise<void> }> {
  const folder = mkdtempSync(join(tmpdir(), "tavern-"));
  const port = String(await freePort());
  const config = join(folder, "config.yaml");
  writeFileSync(config, JSON.stringify({ ...OFFLINE, browserLaunch: { enabled: false } }));
  const server = spawn("node", ["server.js", "--port", port, "--dataRoot", folder, "--configPath", config], {
    cwd: process.env.SILLYTAVERN,
    stdio: "ignore",
  });
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(url), { timeout: 300_000, interval: 500 });
  return {
    url,
    async stop() {
      server.kill();
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}

export class TavernPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(60_000);
  }

  /** Runs JavaScript in which `app` is SillyTavern's own interface for extensions. */
  run<Result>(code: string): Promise<Result> {
    return this.page.evaluate(`(async (app) => ${code})(SillyTavern.getContext())`);
  }

  async finishWelcome(name: string): Promise<void> {
    await this.page.locator("dialog[open] .popup-input").fill(name);
    await this.page.locator("dialog[open] .popup-button-ok").click();
    await this.run("new Promise((ready) => app.eventSource.on(app.eventTypes.APP_READY, ready))");
  }

  async inDrawer(id: string, act: () => Promise<unknown>): Promise<void> {
    await this.page.locator(`#${id} > .drawer-toggle`).click();
    await act();
    await this.page.locator(`#${id} > .drawer-toggle`).click();
  }

  async connectAsLlama(url: string, key: string): Promise<void> {
    await this.inDrawer("sys-settings-button", async () => {
      await this.page.selectOption("#main_api", { label: "Text Completion" });
      await this.page.selectOption("#textgen_type", { label: "llama.cpp" });
      await this.page.fill("#api_key_llamacpp", key);
      await this.page.fill("#llamacpp_api_url_text", url);
      await this.connect("#api_button_textgenerationwebui");
    });
  }

  async connectAsChat(url: string, key: string): Promise<void> {
    await this.inDrawer("sys-settings-button", async () => {
      await this.page.selectOption("#main_api", { label: "Chat Completion" });
      await this.page.selectOption("#chat_completion_source", { label: "Custom (OpenAI-compatible)" });
      await this.page.fill("#api_key_custom", key);
      await this.page.fill("#custom_api_url_text", url);
      await this.connect("#api_button_openai");
    });
  }

  private async connect(button: string): Promise<void> {
    await this.page.click(button);
    await expect.poll(() => this.run("app.onlineStatus")).not.toBe("no_connection");
  }

  /** Sets a control that may be folded away. */
  async set(id: string, value: boolean | number): Promise<void> {
    await this.run(
      `void $("#${id}").prop("${typeof value === "boolean" ? "checked" : "value"}", ${value}).trigger("input").trigger("change")`,
    );
  }

  async upload(input: string, name: string, content: string | object): Promise<void> {
    const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    await this.page.setInputFiles(input, { name, mimeType: "application/json", buffer });
  }

  messages(): Promise<{ is_user: boolean; mes: string; swipes?: string[] }[]> {
    return this.run("app.chat.map(({ is_user, mes, swipes }) => ({ is_user, mes, swipes }))");
  }

  async say(text: string): Promise<void> {
    const before = (await this.messages()).length;
    await this.page.fill("#send_textarea", text);
    await this.page.click("#send_but");
    await expect.poll(async () => (await this.messages()).length).toBe(before + 2);
    await this.page.locator("body:not([data-generating]) #send_but").waitFor();
  }
}
