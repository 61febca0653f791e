import type { Dials, DialTable } from "../api/types";

export const FORMAT_GROUP = "Format";

/** These dials with the format of others. A preset is about sampling, so choosing one leaves a format in place. */
export function withFormatOf(dials: Dials, other: Dials, table: DialTable): Dials {
  const names = table.dials.filter(({ group }) => group === FORMAT_GROUP).map(({ name }) => name);
  return { ...dials, ...Object.fromEntries(names.map((name) => [name, other[name] ?? table.defaults[name] ?? null])) };
}
