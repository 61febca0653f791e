// The filters, tests and methods that the library lacks, or has for fewer types than Python's Jinja.
import {
  attribute,
  compare,
  contains,
  decimal,
  entriesOf,
  equal,
  isMissing,
  isTrue,
  itemsOf,
  type Key,
  keyValue,
  list,
  missing,
  none,
  text,
  truth,
  type Value,
  whole,
  written,
} from "./values.ts";

export interface Call {
  args: Value[];
  named: Map<string, Value>;
  // `filter` and `test` run any filter or test by name, including the library's.
  filter(name: string, operand: Value, args: Value[]): Value;
  test(name: string, operand: Value, args: Value[]): boolean;
}
// A builtin that returns nothing leaves the case to the library.
type Builtin = (operand: Value, call: Call) => Value | undefined;

const argument = (call: Call, at: number, name: string): Value | undefined => call.args[at] ?? call.named.get(name);
const folded = (value: Value): Value => (typeof value.value === "string" ? text(value.value.toLowerCase()) : value);
const pairs = (value: Value): Value[] =>
  Array.from(entriesOf(value) ?? [], ([key, item]) => list([keyValue(key), item]));

// Python's generators pass over any false value, such as none, without an error.
const itemsOrNothing = (value: Value): Value[] => (isTrue(value) ? itemsOf(value) : []);

function keyOf(call: Call): (item: Value) => Value {
  const path = call.named.get("attribute");
  return (item) => (path ? attribute(item, path) : item);
}

function sieve(keeps: boolean, byAttribute: boolean): Builtin {
  return (operand, call) => {
    const [name, ...args] = call.args.slice(byAttribute ? 1 : 0);
    const passes = (item: Value): boolean => {
      const tested = byAttribute ? attribute(item, call.args[0] ?? missing) : item;
      return name ? call.test(written(name), tested, args) : isTrue(tested);
    };
    return list(itemsOrNothing(operand).filter((item) => passes(item) === keeps));
  };
}

function extreme(sign: number): Builtin {
  return (operand, call) => {
    const key = keyOf(call);
    return itemsOf(operand).toSorted((a, b) => sign * compare(folded(key(a)), folded(key(b))))[0] ?? missing;
  };
}

function strip(start: boolean, end: boolean): Builtin {
  return (operand, { args: [characters] }) => {
    if (typeof characters?.value !== "string") return undefined;
    const stripped = new Set(characters.value);
    const letters = Array.from(written(operand));
    const first = letters.findIndex((letter) => !stripped.has(letter));
    const last = letters.findLastIndex((letter) => !stripped.has(letter));
    return text(first < 0 ? "" : letters.slice(start ? first : 0, end ? last + 1 : undefined).join(""));
  };
}

function position(found: (whole: string, part: string) => number): Builtin {
  return (operand, { args: [part = missing] }) => {
    const at = found(written(operand), written(part));
    return whole(at < 0 ? at : Array.from(written(operand).slice(0, at)).length);
  };
}

// Python's text filters take any value, as it would be written.
const onText =
  (name: string): Builtin =>
  (operand, call) =>
    typeof operand.value === "string" ? undefined : call.filter(name, text(written(operand)), call.args);

const length: Builtin = (operand) =>
  whole((typeof operand.value === "string" ? Array.from(operand.value) : itemsOf(operand)).length);
const orDefault: Builtin = (operand, call) => {
  const ifFalse = isTrue(argument(call, 1, "boolean") ?? missing);
  return isMissing(operand) || (ifFalse && !isTrue(operand))
    ? (argument(call, 0, "default_value") ?? text(""))
    : operand;
};

export const FILTERS = new Map<string, Builtin>(
  Object.entries({
    length,
    count: length,
    default: orDefault,
    d: orDefault,
    string: (operand) => text(written(operand)),
    list: (operand) => list(itemsOf(operand)),
    first: (operand) => itemsOf(operand)[0] ?? missing,
    last: (operand) => itemsOf(operand).at(-1) ?? missing,
    reverse: (operand) =>
      typeof operand.value === "string" ? text(Array.from(operand.value).reverse().join("")) : undefined,
    items: (operand) => list(pairs(operand)),
    dictsort: (operand, call) => {
      const by = whole(Number(argument(call, 1, "by")?.value === "value"));
      const key = isTrue(argument(call, 0, "case_sensitive") ?? missing) ? (value: Value) => value : folded;
      const sign = isTrue(argument(call, 2, "reverse") ?? missing) ? -1 : 1;
      return list(pairs(operand).sort((a, b) => sign * compare(key(attribute(a, by)), key(attribute(b, by)))));
    },
    join: (operand, call) =>
      text(
        itemsOf(operand)
          .map(keyOf(call))
          .map(written)
          .join(written(argument(call, 0, "d") ?? missing)),
      ),
    select: sieve(true, false),
    reject: sieve(false, false),
    selectattr: sieve(true, true),
    rejectattr: sieve(false, true),
    map: (operand, call) => {
      const [name, ...args] = call.args;
      const mapped = (item: Value): Value => (name ? call.filter(written(name), item, args) : keyOf(call)(item));
      const otherwise = call.named.get("default") ?? missing;
      return list(
        itemsOrNothing(operand)
          .map(mapped)
          .map((item) => (isMissing(item) ? otherwise : item)),
      );
    },
    min: extreme(1),
    max: extreme(-1),
    sum: (operand, call) => {
      const items = [call.named.get("start") ?? whole(0), ...itemsOf(operand).map(keyOf(call))];
      const total = items.reduce((sum, item) => sum + Number(item.value), 0);
      return items.some((item) => item.type === "FloatValue") ? decimal(total) : whole(total);
    },
    trim: (operand, call) => strip(true, true)(operand, call) ?? text(written(operand).trim()),
    upper: onText("upper"),
    lower: onText("lower"),
    title: onText("title"),
    capitalize: onText("capitalize"),
    replace: onText("replace"),
  } satisfies Record<string, Builtin>),
);

export const TEXT_METHODS = new Map<string, Builtin>(
  Object.entries({
    strip: strip(true, true),
    lstrip: strip(true, false),
    rstrip: strip(false, true),
    find: position((all, part) => all.indexOf(part)),
    rfind: position((all, part) => all.lastIndexOf(part)),
    count: (operand, { args: [part = missing] }) => whole(written(operand).split(written(part)).length - 1),
    join: (operand, { args: [items = missing] }) => text(itemsOf(items).map(written).join(written(operand))),
    splitlines: (operand) => list((written(operand).match(/^.*(?=\r?\n)|^.+$/gm) ?? []).map(text)),
    isdigit: (operand) => truth(/^\p{Nd}+$/u.test(written(operand))),
    removeprefix: (operand, { args: [part = missing] }) =>
      written(operand).startsWith(written(part)) ? text(written(operand).slice(written(part).length)) : operand,
    removesuffix: (operand, { args: [part = missing] }) =>
      written(operand).endsWith(written(part))
        ? text(written(operand).slice(0, -written(part).length || undefined))
        : operand,
    format: (operand, { args, named }) => {
      let next = 0;
      const filled = (mark: string, name?: string): string => {
        if (name === undefined) return mark.slice(1);
        const value = named.get(name) ?? args[name === "" ? next++ : Number(name)];
        if (!value) throw new Error(`format() has no value for ${mark}`);
        return written(value);
      };
      return text(written(operand).replace(/\{\{|\}\}|\{([^{}]*)\}/g, filled));
    },
  } satisfies Record<string, Builtin>),
);

// The library's own take every key for text.
export const DICT_METHODS = new Map<string, Builtin>(
  Object.entries({
    get: (operand, { args: [key = missing, otherwise = none] }) =>
      entriesOf(operand)?.get(key.value as Key) ?? otherwise,
    keys: (operand) => list(itemsOf(operand)),
    items: (operand) => list(pairs(operand)),
  } satisfies Record<string, Builtin>),
);

type Test = (operand: Value, other: Value) => boolean;
const spelt = (names: string, test: Test): [string, Test][] => names.split(" ").map((name) => [name, test]);

export const TESTS_OF_TWO = new Map<string, Test>([
  ...spelt("== eq equalto", equal),
  ...spelt("!= ne", (a, b) => !equal(a, b)),
  ...spelt("< lt lessthan", (a, b) => compare(a, b) < 0),
  ...spelt("<= le", (a, b) => compare(a, b) <= 0),
  ...spelt("> gt greaterthan", (a, b) => compare(a, b) > 0),
  ...spelt(">= ge", (a, b) => compare(a, b) >= 0),
  ["in", (item, container) => contains(container, item)],
  ["sameas", (a, b) => a.type === b.type && a.value === b.value],
  ["divisibleby", (a, b) => Number(a.value) % Number(b.value) === 0],
]);

export const TESTS_OF_ONE = new Map<string, (operand: Value) => boolean>([
  ["float", (operand) => operand.type === "FloatValue"],
  ["iterable", (operand) => /^(Array|Tuple|String|Object|Undefined)Value$/.test(operand.type)],
]);
