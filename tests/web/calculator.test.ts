import { expect, test } from "vitest";

import { calculate } from "../../web/answer/calculator.ts";

test.each([
  ["(12 + 5) * 3", "51"],
  ["1,234 × 2 − 8 / 4", "2466"],
  ["-2^2 + 2**3**2", "508"],
  ["0.1 + 0.2", "0.3"],
  ["sqrt(16) + 1", "5"],
  ["1 / 0", "Error: the result is no number."],
  ["alert(1)", 'Error: it cannot read "alert".'],
])("the calculator gives %s as %s", (expression, result) => {
  expect(calculate(JSON.stringify({ expression }))).toBe(result);
});
