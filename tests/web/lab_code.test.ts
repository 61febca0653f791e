import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect, onTestFinished, test } from "vitest";

import { findLabCode, type Stretch } from "../../scripts/lab-code.ts";

const OTHER_LABS = [3, 4, 5].map((lab) => `// lab ${lab} begin: Other\nother();\n// lab ${lab} end`).join("\n");

function findIn(...lines: string[]): Stretch[] {
  const root = mkdtempSync(join(tmpdir(), "seeit-code-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "src/part"), { recursive: true });
  writeFileSync(join(root, "src/part/one.cpp"), lines.join("\n"));
  writeFileSync(join(root, "src/rest.h"), OTHER_LABS);
  return findLabCode(root).filter(({ lab }) => lab < 3);
}

test("overlapping stretches come out unindented, and without each other's marks", () => {
  const found = findIn(
    "before();",
    "  // lab 1 begin: Outer",
    "  if (a < b) {",
    "    // lab 2 begin: Inner",
    "    inner();",
    "    // lab 2 end",
    "",
    "  }",
    "  // lab 1 end",
  );
  expect(found).toEqual([
    { lab: 2, title: "Inner", file: "src/part/one.cpp", code: "inner();" },
    { lab: 1, title: "Outer", file: "src/part/one.cpp", code: "if (a < b) {\n  inner();\n\n}" },
  ]);
});

test.for([
  [["// lab 1 begin: A", "a();", "// lab 1 end"], "Lab 2 has no code to show"],
  [["// lab 1 begin: A", "a();"], "one.cpp: Lab 1 begins and never ends"],
  [["a();", "// lab 1 end"], "one.cpp:2: Lab 1 ends without having begun"],
  [["// lab 1 begin: A", "// lab 1 begin: B"], "one.cpp:2: Lab 1 begins again"],
  [["// lab 1 begin: A", "", "// lab 1 end"], "one.cpp:3: Lab 1 marks no code"],
  [["// lab 1 begin"], "one.cpp:1: Write"],
] as const)("%j fails the build", ([lines, message]) => {
  expect(() => findIn(...lines)).toThrow(message);
});
