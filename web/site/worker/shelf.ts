import type { Shelf } from "./download";
import type { Part } from "./model_list";
import type { Storage } from "./storage";

const rangeOf = ({ sha256 }: Part): IDBKeyRange => IDBKeyRange.bound([sha256, 0], [sha256, Infinity]);

/** Keeps downloads in the browser's storage. What that refuses is held until the tab closes. */
export class StoredShelf implements Shelf {
  private readonly storage: Storage | undefined;
  private readonly held = new Map<string, Blob[]>();

  constructor(storage: Storage | undefined) {
    this.storage = storage;
  }

  isStored(part: Part): boolean {
    return !this.held.has(part.sha256);
  }

  async chunks(part: Part): Promise<Blob[]> {
    const stored = (await this.storage?.getAll("chunks", rangeOf(part))) ?? [];
    return [...stored, ...(this.held.get(part.sha256) ?? [])];
  }

  async put(part: Part, index: number, chunk: Blob): Promise<void> {
    const storing = this.isStored(part) ? this.storage?.put("chunks", chunk, [part.sha256, index]) : undefined;
    if (await storing?.catch(() => undefined)) return;
    this.held.set(part.sha256, [...(this.held.get(part.sha256) ?? []), chunk]);
  }

  /** Gives a part's room in the storage back, and holds it instead. */
  async takeOut(part: Part): Promise<void> {
    const copies = [];
    for (const chunk of await this.chunks(part)) copies.push(new Blob([await chunk.arrayBuffer()]));
    await this.drop(part);
    this.held.set(part.sha256, copies);
  }

  async drop(part: Part): Promise<void> {
    this.held.delete(part.sha256);
    await this.storage?.delete("chunks", rangeOf(part));
  }
}
