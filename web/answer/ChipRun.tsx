import { t } from "@lingui/core/macro";
import { type CSSProperties, Fragment, memo, type ReactNode } from "react";

import type { Loop, Token } from "../api/types";
import { showControls } from "../shared/format";
import { bandOf } from "../shared/sureness";
import type { Chip } from "./chips";

interface Props {
  chips: Chip[];
  tokens: Token[];
  /** The position to outline, if it is among these chips. */
  marked: number | undefined;
  loop: Loop | null | undefined;
}

/** A chip of several tokens gets a stripe for each. */
function stripes(tokens: Token[], text: string): CSSProperties | undefined {
  if (tokens.length === 1) return undefined;
  const width = 100 / tokens.length;
  const stops = tokens.map((token, i) => `var(--${bandOf(token.p)}) ${i * width}% ${(i + 1) * width}%`);
  return { backgroundImage: `linear-gradient(to ${runsLeftward(text) ? "left" : "right"}, ${stops.join(", ")})` };
}

export function runsLeftward(text: string): boolean {
  return /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Nko}]/u.test(text);
}

const ATTEMPTS_SHOWN = 2;

/** The text is drawn by a style, so that copying the answer leaves it out. */
function StruckOut({ attempts }: { attempts: NonNullable<Token["struck"]> }): ReactNode {
  return attempts
    .slice(0, ATTEMPTS_SHOWN)
    .map(({ id, text, ban }) => (
      <del
        key={id}
        className="struck"
        title={t`Taken back, since “${ban}” is banned`}
        data-text={showControls(text.trim())}
      />
    ));
}

function Run({ chips, tokens, marked, loop }: Props): ReactNode {
  return chips.map(({ start, end, text, part }) => {
    const own = tokens.slice(start, end);
    const known = own.flatMap(({ p }) => p ?? []);
    // A leading space stays outside the chip, so that lines break between words as usual.
    const space = /^ \S/.test(text) ? " " : "";
    const classes = [
      "chip",
      bandOf(known.length > 0 ? Math.min(...known) : null),
      part === "marker" && "marker",
      own.some((token) => token.picked_by === "hand" || token.picked_by === "leash") && "by-hand",
      own.some((token) => token.forced) && "forced",
      loop && start >= loop.begin && (start < loop.again ? "loop-first" : "loop-again"),
      marked !== undefined && marked >= start && marked < end && "marked",
    ];
    return (
      <Fragment key={start}>
        <StruckOut attempts={own.flatMap(({ struck = [] }) => struck)} />
        {space}
        <span
          className={classes.filter(Boolean).join(" ")}
          style={stripes(own, text)}
          data-start={start}
          data-end={end}
        >
          {showControls(text.slice(space.length), true) || "◌"}
        </span>
      </Fragment>
    );
  });
}

/** Written tokens never change, so a run is drawn again only when it grows or its mark moves. */
export const ChipRun = memo(
  Run,
  (a, b) =>
    a.marked === b.marked &&
    a.loop === b.loop &&
    a.tokens[0] === b.tokens[0] &&
    a.chips[0]?.start === b.chips[0]?.start &&
    a.chips.at(-1)?.end === b.chips.at(-1)?.end,
);
