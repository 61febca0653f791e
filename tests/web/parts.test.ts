import { expect, test } from "vitest";

import { toChips } from "../../web/answer/chips";
import type { Token, WallEvent } from "../../web/api/types";
import { parseNumber, parseWhole } from "../../web/dials/describe";
import { longOdds, percent } from "../../web/shared/format";
import { formatAddress, parseAddress, START } from "../../web/state/address";
import { type Answer, applyEvents, EMPTY_FEED } from "../../web/state/feed";
import { restingPosition } from "../../web/state/restingToken";
import { experimentOf, nextGroup } from "../../web/state/tree";

const token = (adds: string, more = {}) => ({ adds, text: adds, part: "answer", unfinished: false, ...more }) as Token;
const chipTexts = (tokens: Token[]) => toChips(tokens).map((chip) => [chip.text, chip.end - chip.start]);

test("chips never cut a character, a cluster or a joined-up word", () => {
  const piece = (adds = "") => token(adds, { unfinished: true });
  expect(chipTexts([token("Ray"), token("leigh")])).toEqual([
    ["Ray", 1],
    ["leigh", 1],
  ]);
  expect(chipTexts([piece(" "), piece(), token("👩"), token("\u200d"), piece(), token("🚀")])).toEqual([[" 👩‍🚀", 6]]);
  expect(chipTexts([token("🇮"), token("🇳"), token("🇫"), token("🇷")])).toEqual([
    ["🇮🇳", 2],
    ["🇫🇷", 2],
  ]);
  expect(chipTexts([token("க"), piece(), token("ா"), token("ல")])).toEqual([
    ["கா", 3],
    ["ல", 1],
  ]);
  expect(chipTexts([token("مر"), token("حبا"), token(" بك")])).toEqual([
    ["مرحبا", 2],
    [" بك", 1],
  ]);
  expect(chipTexts([piece(), token("", { text: "<end>", part: "marker" })])).toEqual([
    ["", 1],
    ["<end>", 1],
  ]);
});

test("odds never round to certainty or to nothing", () => {
  expect([0, 1e-9, 0.123, 0.99999, 1].map(percent)).toEqual(["0%", "<0.1%", "12.3%", ">99.9%", "100%"]);
  expect([-1, -4, -9, -400.5, -20.9999].map(longOdds)).toEqual([
    "10.0%",
    "1 in 10,000",
    "1 in 1 billion",
    "1 in 3.2 × 10⁴⁰⁰",
    "1 in 1.0 × 10²¹",
  ]);
});

test("numbers are read as people type them, unless that is ambiguous", () => {
  expect(["0,7", " .5 ", "1.", "−2", "3e-4", "0,125"].map(parseNumber)).toEqual([0.7, 0.5, 1, -2, 0.0003, 0.125]);
  expect(["1,000", "0x10", "1 2", "Infinity"].map(parseNumber)).toEqual([NaN, NaN, NaN, NaN]);
  expect(["1,000", "24 000", "1.000.000", "0.500", "1,5"].map(parseWhole)).toEqual([1000, 24000, 1e6, 0.5, 1.5]);
});

test("the feed is the same however its events are batched or repeated", () => {
  const events = [
    { type: "answer", answer: 1, head: { id: 1, model: { identity: "a" }, fork: null } },
    { type: "token", answer: 1, position: 0, token: token("a") },
    { type: "token", answer: 1, position: 1, token: token("b") },
    { type: "answer", answer: 2, head: { id: 2, model: { identity: "a" }, fork: { answer: 1, position: 1 } } },
    { type: "token", answer: 2, position: 1, token: token("c") },
    { type: "token", answer: 1, position: 2, token: token("d") },
  ].map((event, index) => ({ ...event, number: index + 1 }) as WallEvent);
  const whole = applyEvents(EMPTY_FEED, events);
  expect([...whole.answers.values()].map((answer) => answer.tokens.map(({ adds }) => adds).join(""))).toEqual([
    "abd",
    "ac",
  ]);

  const early = applyEvents(EMPTY_FEED, events.slice(0, 2));
  expect(applyEvents(early, events)).toEqual(whole);
  expect(early.answers.get(1)?.tokens).toHaveLength(1);
  expect(applyEvents(whole, [{ type: "cleared", number: 7 }]).answers.size).toBe(0);
});

test("an address survives being written and read, and a lab's or a mangled one does no harm", () => {
  const address = { ...START, view: "book", section: "3", tab: "funnel", pinned: { answer: 3, position: 0 } } as const;
  expect(formatAddress(address)).toBe("view=book&section=3&tab=funnel&answer=3&token=1");
  const full = {
    ...address,
    whatIf: { title: "A & B", dials: { top_k: 2 } },
    picture: true,
    details: { find: "#東 京" },
  };
  expect(parseAddress(formatAddress(full))).toEqual(full);
  expect(parseAddress('#view=constructor&tab=x&answer=1&token=-4&what_if={"dials":1}')).toEqual(START);
  expect(parseAddress("#lab=pick&tab=funnel")).toEqual({
    ...START,
    view: "labs",
    section: "pick",
    details: { tab: "funnel" },
  });
  // Lesson files of version 2 count these from 1.
  expect(parseAddress("lab=inside&layer=3").details).toEqual({ part: "attention", heads: "2,-1" });
});

test("an answer rests on its latest token, then on its least expected word or where it branched", () => {
  const tokens = [
    token("A", { p: 0.9 }),
    token(" cat", { p: 0.3 }),
    token(",", { p: 0.1 }),
    token("", { p: 0.01, part: "marker" }),
  ];
  const resting = (more: object) => restingPosition({ tokens, ...more } as Answer);
  expect([resting({}), resting({ ending: {} }), resting({ ending: {}, fork: { position: 2 } })]).toEqual([3, 1, 2]);
});

test("an experiment is the newest answer of each column of its kind's latest group", () => {
  const asides = [
    ["dials", 1, 2],
    ["dials", 2, 0],
    ["dials", 2, 1],
    ["dials", 2, 0],
    ["dials", 1, 0],
    ["score", 3, 0],
  ];
  const answers = new Map(
    asides.map(([kind, group, column], id) => [id, { id, aside: { kind, group, column } } as Answer]),
  );
  expect(experimentOf(answers, "dials").map((answer) => answer?.id)).toEqual([3, 2]);
  expect(experimentOf(answers, "prompt")).toEqual([]);
  expect(nextGroup(answers)).toBe(4);
});
