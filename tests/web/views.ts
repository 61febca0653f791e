// A walk through every view of the wall, for the tests of its languages.
import type { WallPage } from "./wall_page.ts";

export const QUESTION = "What is the capital of France?";
export const SYSTEM = "Paris is in France.";
const AT_PARIS = "view=chat&answer=1&token=6";

const TABS = [
  "guesses",
  "funnel",
  "explore",
  "whole",
  "without",
  "inside",
  "attention",
  "embeddings",
  "weights",
  "steer",
  "notes",
];
const LABS = [
  "tokens",
  "vocabulary",
  "pick",
  "loop",
  "settings",
  "train",
  "inside",
  "read",
  "lessons",
  "glossary",
  "sheet",
];

export const ADDRESSES = [
  ...TABS.map((tab) => `${AT_PARIS}&tab=${tab}`),
  `${AT_PARIS}&tab=sample&samples=1,7`,
  `${AT_PARIS}&tab=parts&model_part=head:9.6`,
  `${AT_PARIS}&tab=patch&patch_from=${JSON.stringify({ question: "What is the capital of Italy?", start: "The capital of Italy is" })}`,
  `${AT_PARIS}&tab=diff&change=prompt&other_prompt=${JSON.stringify({ question: "What is Paris?", system: null })}`,
  `view=chat&trying=${JSON.stringify({ off: ["mlp:5"] })}`,
  "view=chat&more_dials=true",
  ...["book", "book&book_as=size", "book&section=1", "compare", "branches", "cases", "roleplay"].map(
    (view) => `view=${view}`,
  ),
  ...["roleplay&section=diagnosis", "saved", "saved&section=1", "models", "models&section=client", "room"].map(
    (view) => `view=${view}`,
  ),
  ...["report&section=1", "class"].map((view) => `view=${view}`),
  ...LABS.map((lab) => `lab=${lab}`),
  ...["loop&context=32000", "read&swap=true", "train&step=3&slow=5&open_text=true"].map((lab) => `lab=${lab}`),
  ...["lessons&lessons=questions", "lessons&lessons=homework"].map((lab) => `lab=${lab}`),
];

/** Gives the wall one answer, a case and a finding for those views to show. */
export async function furnish(wall: WallPage): Promise<void> {
  await wall.setUp({
    system: SYSTEM,
    dials: { max_tokens: 8, temperature: 0.7, top_k: 3 },
    seed: 1,
    book: { take_notes: false },
  });
  await wall.call("answers", { question: QUESTION, use_setup: true });
  await wall.page.locator("[data-stop]").waitFor();
  await wall.call("cases", { cases: [{ text: QUESTION, expected: "Paris" }] });
  await wall.call("cases/versions", { system: SYSTEM });
  await wall.call("findings", { finding: { title: "Paris", rerun: { link: "lab=tokens" } } });
}

export async function show(wall: WallPage, address: string): Promise<void> {
  await wall.page.evaluate((hash) => (location.hash = hash), address);
  await wall.settled();
  // Why and Diff measure for a while.
  await wall.page.waitForFunction(() => !document.querySelector(".panel progress, [data-working]"));
  await wall.settled();
}
