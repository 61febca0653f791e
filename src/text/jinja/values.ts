// The library's values, with Python's meaning of iteration, equality and str().
import { Environment } from "@huggingface/jinja";

export interface Value {
  type: string;
  value: unknown;
  __bool__(): { value: boolean };
}
export type Key = string | number;

// The library exports no class of value, so each is taken from a sample.
function maker(sample: unknown): (value?: unknown) => Value {
  const Made = new Environment().set("sample", sample).constructor as new (value: unknown) => Value;
  return (value) => new Made(value);
}

export const text: (value: string) => Value = maker("");
export const whole: (value: number) => Value = maker(0);
export const decimal: (value: number) => Value = maker(0.5);
export const truth: (value: boolean) => Value = maker(true);
export const list: (items: Value[]) => Value = maker([]);
export const dict: (entries: Map<Key, Value>) => Value = maker({});
export const missing: Value = maker(undefined)();
export const none: Value = maker(null)();

export const isMissing = (value: Value): boolean => value.type === "UndefinedValue";
export const isTrue = (value: Value): boolean => value.__bool__().value;
export const entriesOf = (value: Value): Map<Key, Value> | undefined =>
  value.value instanceof Map ? (value.value as Map<Key, Value>) : undefined;
export const keyValue = (key: Key): Value => (typeof key === "number" ? whole(key) : text(key));

export function itemsOf(value: Value): Value[] {
  if (Array.isArray(value.value)) return value.value as Value[];
  if (typeof value.value === "string") return Array.from(value.value, text);
  if (isMissing(value)) return [];
  const entries = entriesOf(value);
  if (!entries) throw new Error(`${written(value)} is not iterable`);
  return Array.from(entries.keys(), keyValue);
}

// `path` may be dotted, as in "function.name".
export function attribute(value: Value, path: Value): Value {
  const steps = typeof path.value === "string" ? path.value.split(".") : [path.value as Key];
  return steps.reduce<Value>(
    (at, step) => (Array.isArray(at.value) ? itemsOf(at)[Number(step)] : entriesOf(at)?.get(step)) ?? missing,
    value,
  );
}

export function equal(a: Value, b: Value): boolean {
  if (Array.isArray(a.value) && Array.isArray(b.value)) {
    const others = itemsOf(b);
    return a.value.length === others.length && itemsOf(a).every((item, at) => equal(item, others[at] ?? missing));
  }
  const [ours, theirs] = [entriesOf(a), entriesOf(b)];
  if (ours && theirs) {
    return ours.size === theirs.size && [...ours].every(([key, item]) => equal(item, theirs.get(key) ?? missing));
  }
  if (a.value == null || b.value == null) return a.type === b.type;
  const plain = ({ value }: Value): unknown => (typeof value === "boolean" ? Number(value) : value);
  return plain(a) === plain(b);
}

export function compare(a: Value, b: Value): number {
  const [x, y] = [a.value as Key, b.value as Key];
  return x < y ? -1 : Number(x > y);
}

export function contains(container: Value, item: Value): boolean {
  if (typeof container.value === "string" && typeof item.value === "string")
    return container.value.includes(item.value);
  return itemsOf(container).some((other) => equal(other, item));
}

function quoted(value: Value): string {
  if (typeof value.value !== "string") return written(value);
  const json = JSON.stringify(value.value);
  if (value.value.includes("'") && !value.value.includes('"')) return json;
  return `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

export function written(value: Value): string {
  if (typeof value.value === "string") return value.value;
  if (isMissing(value)) return "";
  if (value.type === "NullValue") return "None";
  if (typeof value.value === "boolean") return value.value ? "True" : "False";
  if (Array.isArray(value.value)) {
    const items = itemsOf(value).map(quoted).join(", ");
    return value.type === "TupleValue" ? `(${items})` : `[${items}]`;
  }
  const entries = entriesOf(value);
  if (!entries) return (value as Value & { toString(): string }).toString();
  return `{${Array.from(entries, ([key, item]) => `${quoted(keyValue(key))}: ${quoted(item)}`).join(", ")}}`;
}
