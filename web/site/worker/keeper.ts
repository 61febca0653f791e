// Copies the database and the core's files into the browser's storage whenever they change.
import { HOME } from "./core";
import type { Database } from "./database";
import type { Files, StoredFile } from "./files";
import type { Storage } from "./storage";

export const CACHE = `${HOME}/cache`;
const BLOCK_BYTES = 64 << 10;
const RETRY_MS = 5000;

const REFUSED = "This browser refuses to store anything, so conversations last only until the tab closes.";
const FULL = "The browser's storage for this site is full. Remove a model under Models, or free some disk.";

interface Hooks {
  onProblem: (problem: string | undefined) => void;
  /** Another tab has taken the storage over. */
  onOusted: () => void;
}

const isSame = (one: Uint8Array | undefined, other: Uint8Array): boolean =>
  one?.length === other.length && indexedDB.cmp(one, other) === 0;

export class Keeper {
  private owner: string | undefined;
  private readonly storage: Storage | undefined;
  private readonly hooks: Hooks;
  private parts: { database: Database; files: Files } | undefined;
  private blocks: Uint8Array[] = [];
  private keptFiles = new Map<string, Blob>();
  private keptChanges = 0;
  private saving = Promise.resolve();
  private problem: string | undefined;
  private retry: number | undefined;

  constructor(storage: Storage | undefined, hooks: Hooks) {
    this.storage = storage;
    this.hooks = hooks;
    if (!storage) hooks.onProblem(REFUSED);
  }

  /** From here on, no other tab can save. A disk that is full leaves the owner as it was. */
  async readDatabase(): Promise<Uint8Array[]> {
    await this.storage
      ?.put("settings", crypto.getRandomValues(new Uint32Array(2)).join("-"), "owner")
      .catch(() => undefined);
    this.owner = await this.storage?.get("settings", "owner");
    return (this.blocks = (await this.storage?.getAll("database")) ?? []);
  }

  async attach(database: Database, files: Files): Promise<void> {
    this.parts = { database, files };
    for (const path of (await this.storage?.getAllKeys("files")) ?? []) await this.readFile(path, files);
  }

  /** Ends when all that has changed so far is stored, or has failed to be. */
  save(): Promise<void> {
    return (this.saving = this.saving.then(() => this.saveNow()));
  }

  /** Stores the packed weights. They can be made again, so a failure is no news. */
  async saveCache(): Promise<void> {
    if (!this.parts) return;
    const { files } = this.parts;
    for (const [path, file] of files.under(CACHE)) {
      if (this.keptFiles.get(path) === file.blob) continue;
      // Read back, the Blob is the browser's file and no longer its memory.
      await this.storage?.put("files", file, path).then(
        () => this.readFile(path, files),
        () => undefined,
      );
    }
  }

  async clearCache(): Promise<void> {
    for (const path of this.parts?.files.under(CACHE).keys() ?? []) this.parts?.files.remove(path);
    await this.storage?.delete("files", IDBKeyRange.bound(`${CACHE}/`, `${CACHE}0`));
  }

  private async readFile(path: string, files: Files): Promise<void> {
    const file = await this.storage?.get("files", path);
    if (!file) return;
    files.put(path, file);
    this.keptFiles.set(path, file.blob);
  }

  private async saveNow(): Promise<void> {
    if (!this.storage || !this.parts) return;
    const { database, files } = this.parts;
    const present = files.under(HOME);
    const paths = [...new Set([...present.keys(), ...this.keptFiles.keys()])];
    const changed = paths.filter(
      (path) => !path.startsWith(CACHE) && present.get(path)?.blob !== this.keptFiles.get(path),
    );
    const changes = database.changes();
    if (changes === this.keptChanges && changed.length === 0) return;

    const image = database.bytes();
    const blocks = Array.from({ length: Math.ceil(image.length / BLOCK_BYTES) }, (_, index) =>
      image.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES),
    );
    try {
      if (
        !(await this.write(
          this.storage,
          blocks,
          changed.map((path) => [path, present.get(path)]),
        ))
      )
        return this.hooks.onOusted();
      [this.blocks, this.keptChanges] = [blocks, changes];
      for (const path of changed) {
        const file = present.get(path);
        if (file) this.keptFiles.set(path, file.blob);
        else this.keptFiles.delete(path);
      }
      this.report(undefined);
    } catch (failure) {
      this.report(failure instanceof DOMException && failure.name === "QuotaExceededError" ? FULL : REFUSED);
    }
  }

  private async write(
    storage: Storage,
    blocks: Uint8Array[],
    files: [string, StoredFile | undefined][],
  ): Promise<boolean> {
    const transaction = storage.transaction(["settings", "database", "files"], "readwrite");
    const act = async (): Promise<boolean> => {
      if ((await transaction.objectStore("settings").get("owner")) !== this.owner) return false;
      const [database, store] = [transaction.objectStore("database"), transaction.objectStore("files")];
      await Promise.all([
        database.delete(IDBKeyRange.lowerBound(blocks.length)),
        ...blocks.flatMap((block, index) =>
          isSame(this.blocks[index], block) ? [] : [database.put(block.slice(), index)],
        ),
        ...files.map(([path, file]) => (file ? store.put(file, path) : store.delete(path))),
      ]);
      return true;
    };
    const [written] = await Promise.all([act(), transaction.done]);
    return written;
  }

  private report(problem: string | undefined): void {
    clearTimeout(this.retry);
    if (problem) this.retry = self.setTimeout(() => void this.save(), RETRY_MS);
    if (problem !== this.problem) this.hooks.onProblem((this.problem = problem));
  }
}
