import "./answer.css";

import { t } from "@lingui/core/macro";
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from "react";

import type { Place } from "../api/client";
import type { Drawn } from "../state/feed";
import type { Focus } from "../state/useFocus";
import { useWhole } from "../state/useWhole";
import { ChipRun, runsLeftward } from "./ChipRun";
import { type Chip, toChips } from "./chips";
import { cancelHover, leftAnswer, movedInAnswer } from "./hover";

const CHIPS_PER_RUN = 64;

interface Section {
  reasoning: boolean;
  /** The one before it is of the same kind. */
  continued: boolean;
  size: number;
  runs: Chip[][];
}

/**
 * A browser lays out a whole paragraph again when it grows, so a long one is cut: at a line break if one
 * comes, and in the end at a space or anywhere.
 */
function isFull({ size, runs }: Section, next: Chip): boolean {
  if (size < 200) return false;
  return runs.at(-1)?.at(-1)?.text.endsWith("\n") || size >= (next.text.startsWith(" ") ? 400 : 500);
}

function toSections(chips: Chip[]): Section[] {
  const sections: Section[] = [];
  for (const chip of chips) {
    const reasoning = chip.part === "reasoning" || (chip.part === "marker" && /^<\/?think>$/.test(chip.text));
    let section = sections.at(-1);
    if (section?.reasoning !== reasoning || isFull(section, chip)) {
      section = { reasoning, continued: section?.reasoning === reasoning, size: 0, runs: [] };
      sections.push(section);
    }
    const run = section.runs.at(-1);
    ++section.size;
    if (run && run.length < CHIPS_PER_RUN) run.push(chip);
    else section.runs.push([chip]);
  }
  return sections;
}

/** The token under the pointer. In a chip of several, that is the one whose stripe it is on. */
function positionAt(event: MouseEvent): number | undefined {
  const chip = event.target instanceof HTMLElement ? event.target : undefined;
  if (chip?.dataset.start === undefined) return undefined;
  const [start, end] = [Number(chip.dataset.start), Number(chip.dataset.end)];
  const box = chip.getBoundingClientRect();
  const across = (runsLeftward(chip.textContent) ? box.right - event.clientX : event.clientX - box.left) / box.width;
  return Math.max(start, Math.min(end - 1, start + Math.floor(across * (end - start))));
}

interface Props {
  answer: Drawn;
  focus: Focus<Drawn>;
  fill: (id: number) => void;
  from?: number;
}

/** An answer's tokens as chips, from position `from` on. */
export function AnswerText({ answer, focus, fill, from = 0 }: Props): ReactNode {
  useWhole(answer, fill);
  const sections = useMemo(() => toSections(toChips(answer.tokens, from)), [answer.tokens, from]);
  const marked = focus.target?.answer === answer.id ? focus.target.position : undefined;
  const pinned = focus.pinned?.answer === answer.id ? focus.pinned.position : undefined;
  const element = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (pinned !== undefined) element.current?.querySelector(".marked")?.scrollIntoView({ block: "nearest" });
  }, [pinned]);

  const placeAt = (event: MouseEvent): Place | undefined => {
    const position = positionAt(event);
    return position === undefined ? undefined : { answer: answer.id, position };
  };
  const open = (place: Place, toFunnel: boolean): void =>
    focus.look({
      pinned: place,
      hovered: undefined,
      tab: focus.tab === "guesses" || focus.tab === "notes" ? (toFunnel ? "funnel" : "guesses") : focus.tab,
    });

  return (
    <div
      ref={element}
      className="answer-text"
      role="group"
      aria-label={t`The answer. The left and right arrow keys move through its tokens, and Enter opens one.`}
      tabIndex={0}
      data-answer={answer.id}
      onPointerMove={(event) => {
        if (event.pointerType !== "mouse") return;
        const place = placeAt(event);
        movedInAnswer(event.clientX, place && (() => focus.look({ hovered: place })));
      }}
      onPointerLeave={() => leftAnswer(() => focus.look({ hovered: undefined }))}
      onClick={(event) => {
        const place = placeAt(event);
        cancelHover();
        // A mouse has shown the guesses by hovering. A finger gets them first, and the funnel on a second tap.
        if (place)
          open(place, (event.nativeEvent as PointerEvent).pointerType !== "touch" || place.position === pinned);
      }}
      onKeyDown={(event) => {
        if (event.key === "Enter" && answer.tokens.length > 0)
          open({ answer: answer.id, position: marked ?? from }, true);
      }}
    >
      {answer.prefill && from === 0 && (
        <p className="prefill" title={t`You wrote this start: the assistant prefill`}>
          {answer.prefill}
        </p>
      )}
      {answer.tokens.length === 0 && <p className="words">{answer.ending?.text}</p>}
      {sections.map(({ reasoning, continued, runs }, index) => (
        <p key={index} className={`${reasoning ? "reasoning" : "words"}${continued ? " continued" : ""}`}>
          {runs.map((chips, run) => {
            const holdsMark = chips.some((chip) => marked !== undefined && chip.start <= marked && marked < chip.end);
            return (
              <ChipRun
                key={`${answer.id} ${run}`}
                chips={chips}
                tokens={answer.tokens}
                marked={holdsMark ? marked : undefined}
                loop={answer.ending?.loop}
              />
            );
          })}
        </p>
      ))}
    </div>
  );
}
