// Puts the names and explanations in the server's tables into the page's language.
import type { DialTable } from "../api/types";
import { asWritten } from "../language/sentences";

const WORDED = ["label", "means", "does", "too_much", "idle_when_greedy", "idle_under_mirostat"];

export function withFieldsInWords<Row extends object>(row: Row): Row {
  const worded = ([name, value]: [string, unknown]): [string, unknown] => [
    name,
    WORDED.includes(name) && typeof value === "string" ? asWritten(value) : value,
  ];
  return Object.fromEntries(Object.entries(row).map(worded)) as Row;
}

export const dialsInWords = (table: DialTable): DialTable => ({
  ...table,
  dials: table.dials.map(withFieldsInWords),
  stages: table.stages.map(withFieldsInWords),
  orders: table.orders.map(withFieldsInWords),
});
