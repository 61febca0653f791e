// Chat templates are written for Python's Jinja. This bends the library's parser and interpreter to agree with it.
import { type Environment, Interpreter, parse, type Template, tokenize } from "@huggingface/jinja";

import { type Call, DICT_METHODS, FILTERS, TESTS_OF_ONE, TESTS_OF_TWO, TEXT_METHODS } from "./builtins.ts";
import {
  contains,
  dict,
  entriesOf,
  equal,
  itemsOf,
  type Key,
  list,
  missing,
  text,
  truth,
  type Value,
  written,
} from "./values.ts";

// The fields of the library's syntax tree that are used here. A node has only those of its type.
interface Node {
  type: string;
  value: unknown;
  operator: { value: string };
  left: Node;
  right: Node;
  object: Node;
  property: Node;
  computed: boolean;
  callee: Node;
  args: Node[];
  key: Node;
  operand: Node;
  filter: Node;
  test: Node;
  negate: boolean;
  iterable: Node;
  lhs: Node;
  body?: Node[];
  alternate?: Node[];
  defaultBlock?: Node[];
}
type Evaluate = (this: Interpreter, node: Node | undefined, scope: Environment) => Value;

const node = (fields: Partial<Node>): Node => fields as Node;
// A node for a part that has already been evaluated, so that nothing runs twice.
const known = (value: Value): Node => node({ type: "Known", value });
const identifier = (name: string): Node => node({ type: "Identifier", value: name });
const filtered = (operand: Node, name: string, args: Node[] = []): Node =>
  node({
    type: "FilterExpression",
    operand,
    filter: args.length === 0 ? identifier(name) : node({ type: "CallExpression", callee: identifier(name), args }),
  });

const prototype = Interpreter.prototype as unknown as { evaluate: Evaluate };
const asTheLibraryDoes = prototype.evaluate;

function passes(name: string, operand: Value, args: Value[], scope: Environment): boolean {
  const test = TESTS_OF_TWO.get(name) ?? TESTS_OF_ONE.get(name) ?? scope.tests.get(name);
  if (!test) throw new Error(`Unknown test: ${name}`);
  return (test as (...values: Value[]) => boolean)(operand, args[0] ?? missing);
}

function callWith(interpreter: Interpreter, nodes: Node[], scope: Environment): Call {
  const call: Call = {
    args: [],
    named: new Map(),
    filter: (name, operand, args) => evaluate.call(interpreter, filtered(known(operand), name, args.map(known)), scope),
    test: (name, operand, args) => passes(name, operand, args, scope),
  };
  for (const given of nodes) {
    if (given.type !== "KeywordArgumentExpression") call.args.push(evaluate.call(interpreter, given, scope));
    else call.named.set(given.key.value as string, evaluate.call(interpreter, given.value as Node, scope));
  }
  return call;
}

function repeated(what: Value, times: Value): Value | undefined {
  if (times.type !== "IntegerValue") return undefined;
  const count = Math.max(0, times.value as number);
  if (typeof what.value === "string") return text(what.value.repeat(count));
  return Array.isArray(what.value) ? list(Array<Value[]>(count).fill(itemsOf(what)).flat()) : undefined;
}

const OPERATORS = new Map<string, (left: Value, right: Value) => Value | undefined>([
  ["==", (left, right) => truth(equal(left, right))],
  ["!=", (left, right) => truth(!equal(left, right))],
  ["in", (left, right) => truth(contains(right, left))],
  ["not in", (left, right) => truth(!contains(right, left))],
  ["~", (left, right) => text(written(left) + written(right))],
  ["*", (left, right) => repeated(left, right) ?? repeated(right, left)],
]);

const TEST_MARK = "is ";

function evaluate(this: Interpreter, at: Node | undefined, scope: Environment): Value {
  switch (at?.type) {
    case "Known":
      return at.value as Value;
    case "Written":
      return text(written(evaluate.call(this, at.operand, scope)));
    case "ObjectLiteral": {
      const entries = new Map<Key, Value>();
      for (const [key, item] of at.value as Map<Node, Node>) {
        entries.set(evaluate.call(this, key, scope).value as Key, evaluate.call(this, item, scope));
      }
      return dict(entries);
    }
    case "MemberExpression": {
      if (!at.computed || /^(StringLiteral|SliceExpression)$/.test(at.property.type)) break;
      const object = evaluate.call(this, at.object, scope);
      const key = evaluate.call(this, at.property, scope);
      const entries = entriesOf(object);
      if (entries) return entries.get(key.value as Key) ?? missing;
      if (object.type === "NullValue") return missing;
      return asTheLibraryDoes.call(this, { ...at, object: known(object), property: known(key) }, scope);
    }
    case "BinaryExpression": {
      const operate = OPERATORS.get(at.operator.value);
      if (!operate) break;
      const left = evaluate.call(this, at.left, scope);
      const right = evaluate.call(this, at.right, scope);
      return (
        operate(left, right) ?? asTheLibraryDoes.call(this, { ...at, left: known(left), right: known(right) }, scope)
      );
    }
    case "TestExpression":
      return truth(passes(at.test.value as string, evaluate.call(this, at.operand, scope), [], scope) !== at.negate);
    case "FilterExpression": {
      const called = at.filter.type === "CallExpression";
      const name = (called ? at.filter.callee : at.filter).value as string;
      const filter = FILTERS.get(name);
      if (!filter && !name.startsWith(TEST_MARK)) break;
      const operand = evaluate.call(this, at.operand, scope);
      const call = callWith(this, called ? at.filter.args : [], scope);
      if (!filter) return truth(call.test(name.split(" ").at(-1) ?? "", operand, call.args) !== name.includes(" not "));
      return filter(operand, call) ?? asTheLibraryDoes.call(this, { ...at, operand: known(operand) }, scope);
    }
    case "CallExpression": {
      const { callee } = at;
      if (callee.type !== "MemberExpression" || callee.computed) break;
      const object = evaluate.call(this, callee.object, scope);
      const methods =
        object.type === "StringValue" ? TEXT_METHODS : object.type === "ObjectValue" ? DICT_METHODS : null;
      return (
        methods?.get(callee.property.value as string)?.(object, callWith(this, at.args, scope)) ??
        asTheLibraryDoes.call(this, { ...at, callee: { ...callee, object: known(object) } }, scope)
      );
    }
  }
  return asTheLibraryDoes.call(this, at, scope);
}
prototype.evaluate = evaluate;

// The parser knows no test with an argument, so `is not eq 1` becomes a filter: `| is not eq(1)`.
function withTestsAsFilters(tokens: ReturnType<typeof tokenize>): typeof tokens {
  const isWord = (at: number, word: string): boolean => tokens[at]?.type === "Identifier" && tokens[at].value === word;
  const result: typeof tokens = [];
  for (let at = 0, token = tokens[0]; token; token = tokens[++at]) {
    const nameAt = at + (isWord(at + 1, "not") ? 2 : 1);
    const [name, next] = isWord(at, "is") ? tokens.slice(nameAt, nameAt + 2) : [];
    if (!name || !next || !TESTS_OF_TWO.has(name.value)) {
      result.push(token);
      continue;
    }
    const words = tokens.slice(at, nameAt + 1).map(({ value }) => value);
    result.push({ type: "Pipe", value: "|" }, { type: "Identifier", value: words.join(" ") });
    at = nameAt;
    if (next.type === "OpenParen") continue;
    const isLast = ({ type }: typeof next, index: number): boolean =>
      index > nameAt && (next.type !== "OpenSquareBracket" || type === "CloseSquareBracket");
    const bare = tokens.slice(nameAt + 1, tokens.findIndex(isLast) + 1);
    result.push({ type: "OpenParen", value: "(" }, ...bare, { type: "CloseParen", value: ")" });
    at += bare.length;
  }
  return result;
}

const STATEMENTS = /^(StringLiteral|If|For|Set|Comment|Macro|CallStatement|FilterStatement|Break|Continue)$/;

// Makes each {{ value }} print as Python's does, and each loop take text or an undefined value too.
function adjust(block: Node): Node {
  if (!STATEMENTS.test(block.type) && block.type !== "Program") return node({ type: "Written", operand: block });
  if (block.type === "For") {
    const { iterable } = block;
    if (iterable.type === "SelectExpression") iterable.lhs = filtered(iterable.lhs, "list");
    else block.iterable = filtered(iterable, "list");
  }
  for (const part of ["body", "alternate", "defaultBlock"] as const) {
    if (block[part]) block[part] = block[part].map(adjust);
  }
  return block;
}

export function parseAsPython(source: string): Template["parsed"] {
  // Python reads any line ending as a newline, so a template saved on Windows gives the same prompt.
  const tokens = tokenize(source.replace(/\r\n?/g, "\n"), { lstrip_blocks: true, trim_blocks: true });
  return adjust(parse(withTestsAsFilters(tokens)) as unknown as Node) as unknown as Template["parsed"];
}
