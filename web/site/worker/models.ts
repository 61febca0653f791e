// Brings the core a model: one that the site lists, a GGUF file from the user's disk, or one that lab 6 has made.

import { messageOf } from "../../api/messageOf";
import { type Core, HOME, Refusal } from "./core";
import { downloadPart, type Queued } from "./download";
import { CACHE, type Keeper } from "./keeper";
import { fetchModelList, partsOf, type SiteModel, sizeOf } from "./model_list";
import { StoredShelf } from "./shelf";
import type { Storage } from "./storage";

/** What BrowserProgram::load takes. */
interface Located {
  source: string;
  name: string;
  revision?: string | null;
  fingerprint?: string | null;
  folder?: string;
  gguf?: string;
  bytes: number;
}

export interface Choice {
  name: string;
  precision?: string | null | undefined;
}

interface Surroundings {
  core: Core;
  keeper: Keeper;
  storage: Storage | undefined;
  base: string;
  memory: number;
  /** Fetches the services that only a model needs. */
  prepare: () => Promise<void>;
  /** Called when the model's status has changed, which a job may be waiting for. */
  onChange: () => void;
}

const REPORT_EVERY_MS = 200;
const BUSY = "Another model is being loaded. Wait, or cancel that.";
const TRAINED = `${HOME}/trained`;

const bytes = (size: number): string =>
  size >= 1e9 ? `${(size / 1e9).toFixed(1)} GB` : `${Math.round(size / 1e6)} MB`;

function inQueue(name: string, { ahead, seconds }: Queued): string {
  const model = name.split("/").at(-1);
  if (seconds === null) return `${model}: ${ahead} ahead of you`;
  return `${model}: ${ahead} ahead of you, so about ${Math.ceil(seconds / 60)} min`;
}

export class Models {
  private readonly with: Surroundings;
  private readonly shelf: StoredShelf;
  private readonly kept = new Map<string, SiteModel>();
  /** The models whose files the core can read now. */
  private readonly located = new Map<string, Located>();
  private readonly precisions = new Map<string, Choice["precision"]>();
  private offered: SiteModel[] = [];
  private missingBytes = new Map<string, number>();
  private loading: AbortController | undefined;
  private inUse: string | undefined;
  private last: Choice | undefined;

  constructor(surroundings: Surroundings) {
    this.with = surroundings;
    this.shelf = new StoredShelf(surroundings.storage);
  }

  /** Loads the model of the last visit if it is still here. Never downloads. */
  async start(): Promise<void> {
    const { storage } = this.with;
    for (const model of (await storage?.getAll("models")) ?? []) {
      if (await this.locate(model)) this.kept.set(model.name, model);
    }
    const stored = await storage?.get("settings", "model");
    const last = stored ? (JSON.parse(stored) as Choice) : undefined;
    if (last && this.find(last.name) && this.fits(last.name)) this.switchTo(last);
    else this.report({});
  }

  /** The core cannot wait for the network or for storage, so what it may ask about is looked up first. */
  async refresh({ reuseList = false } = {}): Promise<void> {
    if (!reuseList || this.offered.length === 0) this.offered = (await fetchModelList(this.with.base)) ?? this.offered;
    const count = async (model: SiteModel): Promise<[string, number]> => {
      const chunks = await Promise.all(partsOf(model).map((part) => this.shelf.chunks(part)));
      return [model.name, chunks.flat().reduce((left, { size }) => left - size, sizeOf(model))];
    };
    this.missingBytes = new Map(await Promise.all(this.offered.filter(({ name }) => !this.find(name)).map(count)));
  }

  listed(name: string): SiteModel | undefined {
    return this.kept.get(name) ?? this.offered.find((model) => model.name === name);
  }

  find(name: string): Located | undefined {
    const weights = this.with.core.files.under(TRAINED).get(`${name}/model.safetensors`);
    const trained = weights && {
      source: name,
      name: name.slice(TRAINED.length + 1),
      folder: name,
      bytes: weights.blob.size,
    };
    return this.located.get(name) ?? trained;
  }

  /** Whether the model will still be here on the next visit. */
  isKept(name: string): boolean {
    return this.kept.has(name) || (name.startsWith(TRAINED) && this.with.storage !== undefined);
  }

  names(): string[] {
    const trained = [...this.with.core.files.under(TRAINED).keys()].map((path) => path.slice(0, path.lastIndexOf("/")));
    return [...new Set([...this.offered.map(({ name }) => name), ...this.located.keys(), ...trained])];
  }

  /** What "Load the model" and "Try again" load. */
  usual(): Choice | undefined {
    const name = this.offered[0]?.name ?? [...this.kept.keys()][0];
    return this.last && this.listed(this.last.name) ? this.last : name === undefined ? undefined : { name };
  }

  /** How much was still to be downloaded for a model at the last refresh. */
  missing(name: string): number {
    return this.find(name) ? 0 : (this.missingBytes.get(name) ?? 0);
  }

  fits(name: string): boolean {
    return this.memoryFor(name) <= this.with.memory;
  }

  switchTo(choice: Choice): void {
    if (!this.find(choice.name) && !this.listed(choice.name))
      throw new Refusal(`This site does not have ${choice.name}. The program can run it.`);
    if (!this.fits(choice.name))
      throw new Refusal(
        `There is too little memory: ${choice.name} needs about ${bytes(this.memoryFor(choice.name))}, and a tab on this device has ${bytes(this.with.memory)}.`,
      );
    if (this.loading) throw new Refusal(BUSY);
    const loading = (this.loading = new AbortController());
    const precision = choice.precision ?? this.precisions.get(choice.name);
    this.last = { name: choice.name, precision };
    this.report({ name: choice.name });
    void this.load(this.last, loading.signal)
      .catch((failure: unknown) => {
        if (failure instanceof WebAssembly.RuntimeError) throw failure;
        // A file from the disk that is no model must not stay on the list.
        if (!this.listed(choice.name) && choice.name !== this.inUse) this.located.delete(choice.name);
        this.report({ error: loading.signal.aborted ? "Loading was cancelled." : messageOf(failure) });
      })
      .finally(() => this.loading === loading && (this.loading = undefined));
  }

  cancel(): void {
    this.loading?.abort();
  }

  /** The files stay where they are on the user's disk, and are forgotten with the tab. */
  openFiles(files: File[]): void {
    const [first] = files.toSorted((one, other) => one.name.localeCompare(other.name));
    if (!first) return;
    for (const file of files)
      this.with.core.files.put(`/disk/${file.name}`, { blob: file, changed: file.lastModified });
    if (this.loading) throw new Refusal(BUSY);
    const size = files.reduce((sum, file) => sum + file.size, 0);
    const name = first.name.replace(/\.gguf$/i, "");
    this.located.set(first.name, { source: first.name, name, gguf: `/disk/${first.name}`, bytes: size });
    this.switchTo({ name: first.name });
  }

  /** Frees the room that a download takes. */
  async remove(name: string): Promise<void> {
    const model = this.listed(name);
    if (name === this.inUse || this.loading) throw new Refusal("Switch to another model first.");
    this.kept.delete(name);
    this.located.delete(name);
    await this.with.storage?.delete("models", name);
    const needed = new Set([...this.kept.values()].flatMap(partsOf).map(({ sha256 }) => sha256));
    for (const part of model ? partsOf(model) : []) if (!needed.has(part.sha256)) await this.shelf.drop(part);
    for (const path of name.startsWith(TRAINED) ? this.with.core.files.under(name).keys() : [])
      this.with.core.files.remove(path);
    await this.with.keeper.clearCache();
    await this.with.keeper.save();
  }

  private memoryFor(name: string): number {
    return this.listed(name)?.facts.memory ?? 0;
  }

  private report(news: object): void {
    this.with.core.call("report", JSON.stringify(news));
    this.with.onChange();
  }

  /** Gives the core a model's files. Gives false if the browser has lost some of them. */
  private async locate(model: SiteModel): Promise<boolean> {
    const folder = `/models/${model.name}/${partsOf(model).at(-1)?.sha256.slice(0, 12)}`;
    let size = 0;
    for (const { name, parts } of model.files) {
      const blob = new Blob((await Promise.all(parts.map((part) => this.shelf.chunks(part)))).flat());
      this.with.core.files.put(`${folder}/${name}`, { blob, changed: 0 });
      size += blob.size;
    }
    if (size !== sizeOf(model)) return false;
    const place = model.gguf ? { gguf: `${folder}/${model.gguf}` } : { folder };
    this.located.set(model.name, {
      source: model.name,
      name: model.name,
      revision: model.revision,
      fingerprint: model.fingerprint ?? null,
      bytes: size,
      ...place,
    });
    return true;
  }

  private async download(model: SiteModel, signal: AbortSignal): Promise<string | undefined> {
    const { base, storage } = this.with;
    const { name } = model;
    let [before, quietUntil] = [0, 0];
    const onProgress = (done: number, queued?: Queued): void => {
      if (!queued && performance.now() < quietUntil) return;
      quietUntil = performance.now() + REPORT_EVERY_MS;
      this.report({ name, what: queued ? inQueue(name, queued) : name, done: before + done, total: sizeOf(model) });
    };
    const parts = partsOf(model);
    for (const part of parts) {
      await downloadPart(part, base, this.shelf, { signal, onProgress });
      before += part.size;
    }
    const stored =
      parts.every((part) => this.shelf.isStored(part)) &&
      (await storage?.put("models", model, name).catch(() => undefined));
    if (stored) this.kept.set(name, model);
    // Half a model is of no use, and would leave conversations no room.
    const shared = new Set([...this.kept.values()].flatMap(partsOf).map(({ sha256 }) => sha256));
    for (const part of parts) if (storage && !shared.has(part.sha256)) await this.shelf.takeOut(part);
    await this.locate(model);
    return stored ? undefined : "The browser has no room to keep the model, so your next visit downloads it again.";
  }

  private async load({ name, precision }: Choice, signal: AbortSignal): Promise<void> {
    const { core, keeper, storage } = this.with;
    const model = this.listed(name);
    const notice = model && !this.find(name) ? await this.download(model, signal) : undefined;
    const located = this.find(name);
    if (!located) throw new Error(`This site has no model named ${name}.`);
    await this.with.prepare();
    // Loading blocks this thread for seconds, and with it any saving that is under way.
    await keeper.save();
    signal.throwIfAborted();
    const cached = core.files.under(CACHE);
    core.call("load", JSON.stringify({ ...located, precision, notice }));
    this.inUse = name;
    this.loading = undefined;
    this.precisions.set(name, precision);
    this.with.onChange();

    // Packed weights are kept only beside the files that they were made from.
    for (const path of core.files.under(CACHE).keys())
      if (!this.kept.has(name) && !cached.has(path)) core.files.remove(path);
    if (!this.kept.has(name) && !name.startsWith(TRAINED)) return;
    await storage?.put("settings", JSON.stringify({ name, precision }), "model").catch(() => undefined);
    await keeper.saveCache();
  }
}
