// All that the site keeps in the browser. It is IndexedDB, since nothing else works on a page that is not secure.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { StoredFile } from "./files";
import type { SiteModel } from "./model_list";

interface Stores extends DBSchema {
  /** The SQLite file, in numbered blocks. */
  database: { key: number; value: Uint8Array };
  /** Lessons, trained models and packed weights, by path. */
  files: { key: string; value: StoredFile };
  /** What has been downloaded, by the SHA-256 of its part and its number in that. */
  chunks: { key: [string, number]; value: Blob };
  /** The models that are whole, by name. */
  models: { key: string; value: SiteModel };
  settings: { key: "owner" | "model"; value: string };
}

export type Storage = IDBPDatabase<Stores>;

/** Each folder of a host has its own. It gives nothing if the browser refuses. */
export async function openStorage(base: string): Promise<Storage | undefined> {
  try {
    return await openDB<Stores>(`seeit ${new URL(base).pathname}`, 1, {
      upgrade(storage) {
        for (const name of ["database", "files", "chunks", "models", "settings"] as const)
          storage.createObjectStore(name);
      },
    });
  } catch {
    return undefined;
  }
}
