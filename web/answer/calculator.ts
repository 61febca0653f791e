// The one tool that the wall can run. It reads arithmetic and nothing else.
export const CALCULATOR = {
  type: "function",
  function: {
    name: "calculator",
    description: "Works out a sum exactly. Use it for any arithmetic.",
    parameters: {
      type: "object",
      properties: { expression: { type: "string", description: "Such as (12 + 5) * 3" } },
      required: ["expression"],
    },
  },
};

const MOST_CHARACTERS = 500;
const SHOWN_DIGITS = 15;
const PLAIN_SIGNS: Record<string, string> = { "×": "*", x: "*", "÷": "/", "−": "-", "**": "^" };

function evaluate(expression: string): number {
  if (expression.length > MOST_CHARACTERS) throw new Error("the expression is too long");
  const words = expression.match(/\d{1,3}(,\d{3})+(\.\d+)?|(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|\*\*|[a-z]+|\S/gi) ?? [];
  const rest = words.map((word) => PLAIN_SIGNS[word] ?? word);
  const takes = (sign: string): boolean => rest[0] === sign && Boolean(rest.shift());
  const stuck = (): Error => new Error(rest[0] ? `it cannot read "${rest[0]}"` : "the expression ends too soon");

  function sum(): number {
    for (let value = product(); ;) {
      if (takes("+")) value += product();
      else if (takes("-")) value -= product();
      else return value;
    }
  }
  function product(): number {
    for (let value = power(); ;) {
      if (takes("*")) value *= power();
      else if (takes("/")) value /= power();
      else return value;
    }
  }
  function power(): number {
    if (takes("-")) return -power();
    const base = single();
    return takes("^") ? base ** power() : base;
  }
  function single(): number {
    if (takes("sqrt")) return Math.sqrt(single());
    if (/\d/.test(rest[0] ?? "")) return Number(rest.shift()?.replaceAll(",", ""));
    if (!takes("(")) throw stuck();
    const value = sum();
    if (!takes(")")) throw stuck();
    return value;
  }
  const value = sum();
  if (rest.length > 0) throw stuck();
  return value;
}

/** Gives the result of a call, or what is wrong with it, as the model is to read it. */
export function calculate(args: string): string {
  try {
    const value = evaluate(String((JSON.parse(args) as { expression?: unknown }).expression));
    if (!Number.isFinite(value)) return "Error: the result is no number.";
    if (Number.isSafeInteger(value)) return String(value);
    return `${Math.abs(value) >= 10 ** SHOWN_DIGITS ? "about " : ""}${Number(value.toPrecision(SHOWN_DIGITS))}`;
  } catch (fault) {
    return `Error: ${(fault as Error).message}.`;
  }
}
