// The tables that describe the dials and the book. They never change, and the wall is drawn only once they have come.
import { useQuery } from "@tanstack/react-query";

import { bookApi, type BookTable } from "../api/book";
import { api } from "../api/client";
import { cache, fetchNow } from "../api/transport";
import type { DialTable } from "../api/types";
import { dialsInWords, withFieldsInWords } from "./worded";

interface Tables {
  dials: DialTable;
  book: BookTable;
}

const TABLES = {
  queryKey: ["tables"],
  async queryFn(): Promise<Tables> {
    const [dials, book] = await Promise.all([fetchNow(api.dialTable()), fetchNow(bookApi.table())]);
    return { dials: dialsInWords(dials), book: { ...book, parts: book.parts.map(withFieldsInWords) } };
  },
  gcTime: Infinity,
  retry: true,
  retryDelay: 500,
};

export const useTables = (): Tables | undefined => useQuery(TABLES, cache).data;
export const untilTables = (): Promise<Tables> => cache.ensureQueryData(TABLES);

let tables: Tables | undefined;

function known(): Tables {
  tables ??= cache.getQueryData<Tables>(TABLES.queryKey);
  if (!tables) throw new Error("This part of the page needs the tables of dials and parts.");
  return tables;
}

export const dialTable = (): DialTable => known().dials;
export const bookTable = (): BookTable => known().book;
