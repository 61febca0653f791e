// Seeded texts full of macros. Each sets its own variables first, and has no choice that could go two ways.
export function macroTexts(seed: number): (depth?: number) => string {
  let state = seed;
  const below = (count: number): number => (state = (state * 48271) % 2147483647) % count;
  const oneOf = <Item>(...items: Item[]): Item => items[below(items.length)];
  const word = () => oneOf("rye", "0", "7", "-2.50", "off", "False", "東京", "a b", "<USER>", "{{char}}", "{{ User }}");
  const name = () => oneOf("a", "b");
  const sign = () => oneOf(".", "$");
  const verb = (what: string) => `${what}${oneOf("var", "globalvar")}`;
  const condition = (depth: number) =>
    oneOf("", "!") +
    oneOf(
      word,
      () => sign() + name(),
      () => part(depth),
    )();
  const gap = () => oneOf("", " ", "\n", "\n  ");

  function part(depth: number): string {
    if (depth === 0) return word();
    const inner = () => part(depth - 1);
    const steady = word();
    return oneOf(
      () => inner() + gap() + inner(),
      () => `{{${verb("set")}::${name()}::${inner()}}}`,
      () => `{{${verb("add")}::${name()}:: ${inner()} }}`,
      () => `{{${verb(oneOf("get", "inc", "dec", "has", "delete"))}${oneOf("::", ":", " ")}${name()}}}`,
      () => `{{setvar ${name()}}}${gap()}${inner()}${gap()}{{/setvar}}`,
      () => `{{${sign()}${name()}${oneOf("", "++", "--")}}}`,
      () =>
        `{{${sign()}${name()} ${oneOf("=", "+=", "-=", "||", "??", "||=", "??=", "==", "!=", ">", "<=")} ${word()}}}`,
      () => `{{${oneOf("", "#")}if ${condition(depth - 1)}}}${gap()}${inner()}${gap()}{{/if}}`,
      () => `{{if ${condition(depth - 1)}}}${inner()}${gap()}{{else}}${gap()}${inner()}{{/if}}`,
      () => `{{if::${word()}::${word()}}}`,
      () => `{{${oneOf("random", "pick")}${oneOf(`::${steady}::${steady}`, `:${steady}, ${steady}`)}}}`,
      () => `{{reverse::x${word()}}}`,
      () => `{{// ${inner()}}}`,
      () => `${gap()}{{trim}}${gap()}`,
      () => oneOf("{{space::2}}", "{{newline}}", "{{noop}}", "{{roll:1d1+3}}", "{{nosuch::{{user}}}}", "{{notChar}}"),
    )();
  }

  const fresh = ["a", "b"].map((each) => `{{deletevar::${each}}}{{deleteglobalvar::${each}}}`).join("");
  return (depth = 3) => `⟦${fresh}${part(depth)}|${part(depth)}|{{.a}}|{{.b}}|{{$a}}|{{$b}}⟧`;
}
