// SQLite in memory, for src/browser/stand_ins/sqlite.h. keeper.ts stores its bytes.
import startSqlite, { type SqlValue } from "@sqlite.org/sqlite-wasm";

import { messageOf } from "../../api/messageOf";
import { fetchAsset } from "./assets";
import { type Bytes, textOf, type Value } from "./bytes";
import type { Services } from "./core";

export interface Database {
  services: Services;
  /** It rises with each change. */
  changes: () => number;
  bytes: () => Uint8Array;
}

const BLOB = "b".charCodeAt(0);

function fromCore(value: Bytes): SqlValue {
  if (value.length === 0) return null;
  if (value[0] === BLOB) return value.subarray(1);
  const text = textOf(value);
  return text.startsWith("i") ? Number(text.slice(1)) : text.slice(1);
}

function toCore(value: SqlValue): Value {
  if (value === null) return "";
  if (typeof value !== "object") return `t${value}`;
  const marked = new Uint8Array(value.byteLength + 1).fill(BLOB, 0, 1);
  marked.set(value as Uint8Array, 1);
  return marked;
}

function withCode(work: () => Value[]): Value[] {
  try {
    return work();
  } catch (failure) {
    const { resultCode = 1 } = failure as { resultCode?: number };
    throw new Error(`${resultCode & 0xff} ${messageOf(failure)}`, { cause: failure });
  }
}

export async function openDatabase(stored: Promise<Uint8Array[]>): Promise<Database> {
  // Its own ways to store need a secure page, which a classroom's is not.
  const disable = { vfs: { kvvfs: true, opfs: true, "opfs-sahpool": true, "opfs-wl": true } };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable, warn: () => undefined } });
  const start = startSqlite as (options: object) => ReturnType<typeof startSqlite>;
  const module = await WebAssembly.compile(await fetchAsset("sqlite.wasm"));
  const instantiateWasm = (imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void =>
    void WebAssembly.instantiate(module, imports).then(done);
  const { oo1, capi, wasm } = await start({ instantiateWasm });
  const database = new oo1.DB(":memory:");
  const image = new Uint8Array(await new Blob((await stored) as Bytes[]).arrayBuffer());
  if (image.length > 0) {
    const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
    const place = wasm.allocFromTypedArray(image);
    database.checkRc(capi.sqlite3_deserialize(database, "main", place, image.length, image.length, flags));
  }

  function run(sql: Bytes, values: Bytes[]): Value[] {
    const statement = database.prepare(textOf(sql));
    try {
      values.forEach((value, index) => statement.bind(index + 1, fromCore(value)));
      const cells = [];
      while (statement.step()) cells.push(...statement.get([]).map(toCore));
      return [String(statement.columnCount), String(database.changes()), ...cells];
    } finally {
      statement.finalize();
    }
  }

  return {
    services: {
      sql: (sql, ...values) => withCode(() => run(sql, values)),
      // Each of the core's connections sets this, which memory needs not and a transaction forbids.
      sql_script: (sql) => withCode(() => (database.exec(textOf(sql).replace("PRAGMA synchronous = FULL", "")), [])),
    },
    changes: () => database.changes(true),
    bytes: () => capi.sqlite3_js_db_export(database),
  };
}
