import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode } from "react";

import { insideApi, type Patching, type PatchSource as Source } from "../api/inside";
import type { Selected } from "../api/why";
import { CsvButton } from "../shared/CsvButton";
import { leadText, plural, wholePercent } from "../shared/format";
import { type Heat, HeatGrid, ABSENT } from "../shared/HeatGrid";
import { Problem } from "../shared/Problem";
import { TokenLabel, TokenName } from "../shared/TokenLabel";
import { setDetail, useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { useStudy } from "../state/useStudy";
import { Rival } from "../why/Rival";
import { PatchSource } from "./PatchSource";
import { Limits, Quoted, Study, useStudied } from "./Study";

type PatchedCell = Patching["cells"][number];

const HALF_WAY = 0.5;
// Two prompts that give nearly the same lead would blow every rounding up into full colour.
const LEAST_GAP = Math.LN2;

/** How far a cell moves the lead toward that of the other prompt, where 1 is all the way. */
function shareOf({ lead, lead_other }: Patching, cell: PatchedCell | undefined): number | null {
  const gap = lead_other - lead;
  const scale = Math.abs(gap) < LEAST_GAP ? -LEAST_GAP : gap;
  return !cell || cell.lead === null ? null : (cell.lead - lead) / scale;
}

function Finding({ patch }: { patch: Patching }): ReactNode {
  const { answer, rival, lead, lead_other, cells, tokens, done } = patch;
  const token = ({ position }: PatchedCell): ReactNode => <TokenName text={tokens[position] ?? ""} />;
  const turning = cells.filter((cell) => (shareOf(patch, cell) ?? 0) >= HALF_WAY);
  const [first] = turning;
  const best = cells.toSorted((a, b) => (shareOf(patch, b) ?? 0) - (shareOf(patch, a) ?? 0))[0];
  const lastThere = turning.findLast(({ position }) => position === first?.position);
  const arrival = turning.find(({ position }) => position === tokens.length - 1);
  let where: ReactNode = t`No one place carries half of that difference.`;
  if (Math.abs(lead_other - lead) < LEAST_GAP) {
    where = t`That is nearly the same, so there is little to find.`;
  } else if (best?.head !== undefined) {
    where = (
      <Trans>
        At {token(best)},{" "}
        <b>
          head {best.layer}.{best.head}
        </b>{" "}
        carries most of that difference: {wholePercent(shareOf(patch, best) ?? 0)}.
      </Trans>
    );
  } else if (first && lastThere) {
    where = (
      <>
        {first.layer > 0 ? (
          <Trans>
            The difference lies at {token(first)} from layer {first.layer} to layer <b>{lastThere.layer}</b>
          </Trans>
        ) : (
          <Trans>
            The difference lies at {token(first)} up to layer <b>{lastThere.layer}</b>
          </Trans>
        )}
        {arrival && arrival.position !== first.position && (
          <Trans>
            , and at the last token from layer <b>{arrival.layer}</b> on
          </Trans>
        )}
        .
      </>
    );
  }
  return (
    <>
      <Trans>
        <Quoted text={answer} /> against <Quoted text={rival} /> is {leadText(lead)} here, and {leadText(lead_other)}{" "}
        after the other prompt.
      </Trans>{" "}
      {done && where}
    </>
  );
}

function Found({ selected, source }: { selected: Selected; source: Source }): ReactNode {
  const { study: patch, error } = useStudy(JSON.stringify(["patch", selected, source]), (tag) =>
    insideApi.patch(selected, source, tag),
  );
  const ofHeads = typeof source.heads_at === "number";
  const back = ofHeads && <button onClick={() => setDetail("heads_at", -1)}>{t`Back to all tokens`}</button>;
  if (!patch) {
    return (
      <>
        <p className="finding quiet" aria-busy={!error}>
          {!error && t`Reading both prompts…`}
        </p>
        <Problem>{error}</Problem>
        <div className="row">{back}</div>
      </>
    );
  }
  const { cells, tokens, partners, first_difference, done } = patch;
  const rowOf = ({ head, position }: PatchedCell): number => head ?? position;
  const byPlace = new Map(cells.map((cell) => [`${cell.layer} ${rowOf(cell)}`, cell]));
  const rows = ofHeads
    ? [...new Set(cells.map(rowOf))]
    : [...tokens.keys()].slice(Math.min(first_difference, tokens.length - 1));
  const lonely = tokens.filter((_, position) => partners[position] === null);
  const lonelyOthers = patch.tokens_other.filter((_, position) => !partners.includes(position));
  function heatAt(layer: number, row: number): Heat {
    const cell = byPlace.get(`${layer} ${rows[row]}`);
    if (ofHeads && !cell) return ABSENT;
    const value = patch ? shareOf(patch, cell) : null;
    return {
      value,
      title: !cell
        ? t`No partner`
        : t`Layer ${layer}: ${cell.lead === null ? t`not measured yet` : leadText(cell.lead)}`,
    };
  }
  const labels = (texts: string[]): ReactNode =>
    texts.length === 0 ? t`none` : texts.map((text, at) => <TokenLabel key={at} text={text} />);
  return (
    <>
      <p className="finding" role="status" aria-busy={!done}>
        <Finding patch={patch} />
      </p>
      <Problem>{error}</Problem>
      <HeatGrid
        label={ofHeads ? t`Every head, patched` : t`Every token and layer, patched`}
        scale="sides"
        ends={[t`▼ Copying it in does the opposite`, t`does all that the other prompt does ▲`]}
        layers={(cells.at(-1)?.layer ?? 0) + 1}
        rows={rows.map((row) => (ofHeads ? t`Head ${row}` : <TokenLabel key={row} text={tokens[row] ?? ""} />))}
        heatAt={heatAt}
        {...(!ofHeads && {
          onChoose: ([, row]) => partners[rows[row] ?? -1] !== null && setDetail("heads_at", rows[row] ?? -1),
        })}
      />
      {!ofHeads && lonely.length + lonelyOthers.length > 0 && (
        <p className="small">
          <Trans>
            The prompts are lined up by their common start and end. These have no partner: {labels(lonely)} here, and{" "}
            {labels(lonelyOthers)} there.
          </Trans>
        </p>
      )}
      <div className="row small">
        <Limits />
        {back || (
          <span>
            {first_difference > 0 && t`The ${plural(first_difference, "token")} before these are the same. `}
            {t`Click a row for its heads.`}
          </span>
        )}
        {!done && !error && <progress value={patch.progress} aria-label={t`Patched so far`} />}
        <CsvButton name="patch" rows={cells} columns={["layer", ofHeads ? "head" : "position", "lead"]} />
      </div>
    </>
  );
}

/** Where does another prompt's state turn the answer? */
export function Patch({ target }: { target: Target }): ReactNode {
  const selected = useStudied(target);
  const [other, setOther] = useDetail("patch_from");
  const [headsAt, setHeadsAt] = useDetail("heads_at");
  const { question, tokens } = target.of;
  const own = {
    question,
    start: tokens
      .slice(0, selected.position)
      .map(({ adds }) => adds)
      .join(""),
  };
  const source: Source | null = other && {
    from: other.question,
    from_answer: other.start === own.start ? null : other.start,
    heads_at: headsAt < 0 ? null : headsAt,
  };
  return (
    <Study label={t`Patch`}>
      {source ? (
        <Found key={JSON.stringify([selected, source])} selected={selected} source={source} />
      ) : (
        <p className="finding">{t`Change a word. The model's state is then copied over from that prompt, one place at a time.`}</p>
      )}
      <PatchSource
        key={JSON.stringify([own, other])}
        own={own}
        other={other}
        onDone={(next) => {
          setHeadsAt(-1);
          setOther(next);
        }}
      />
      {source && <Rival selected={selected} />}
    </Study>
  );
}
