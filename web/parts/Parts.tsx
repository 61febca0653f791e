import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { insideApi, type PartEffect, type Where } from "../api/inside";
import type { Selected } from "../api/why";
import { TriedEdits } from "../edits/TriedEdits";
import { CsvButton } from "../shared/CsvButton";
import { decimal, signed, standingText } from "../shared/format";
import { ABSENT, type Cell, type Heat, HeatGrid } from "../shared/HeatGrid";
import { Problem } from "../shared/Problem";
import { Segments } from "../shared/Segments";
import { partLabel, useEditsInHand } from "../state/edits";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { useStudy } from "../state/useStudy";
import { Rival } from "../why/Rival";
import { ChosenPart } from "./ChosenPart";
import { Limits, Quoted, Study, useStudied } from "./Study";

// Paint is at full strength for the part that does most, unless even that does less than this.
const LEAST_FULL_EFFECT = Math.LN2;

const lossOf = (where: Where, { logprob_off, lead_off }: PartEffect): number | null =>
  logprob_off === null ? null : (where.lead ?? where.logprob) - (lead_off ?? logprob_off);

function Finding({ where }: { where: Where }): ReactNode {
  const { strongest, parts, answer, rival, done } = where;
  const missed = parts.find(({ part }) => part === strongest.off);
  const said = <Quoted text={answer} />;
  const word =
    rival === undefined ? (
      said
    ) : (
      <Trans>
        {said} rather than <Quoted text={rival} />
      </Trans>
    );
  const fall = missed && (
    <Trans>
      from <b>{standingText(where.logprob, where.lead)}</b> to{" "}
      <b>{standingText(missed.logprob_off, missed.lead_off)}</b>
    </Trans>
  );
  return (
    <>
      {strongest.direct ? (
        <Trans>
          Most of the direct push toward {word} comes from <b>{partLabel(strongest.direct)}</b>.
        </Trans>
      ) : (
        <Trans>No part pushes toward {word} directly.</Trans>
      )}{" "}
      {done && !missed && t`Switching off any one part does it no harm.`}
      {done && missed?.part === strongest.direct && (
        <Trans>It is also missed most: without it, the odds fall {fall}.</Trans>
      )}
      {done && missed && missed.part !== strongest.direct && (
        <Trans>
          The two measures disagree: <b>{partLabel(missed.part)}</b> is missed most. Without it, the odds fall {fall}.
        </Trans>
      )}
    </>
  );
}

function Found({ target, selected }: { target: Target; selected: Selected }): ReactNode {
  const { study: where, error } = useStudy(JSON.stringify(["where", selected]), (tag) =>
    insideApi.where(selected, tag),
  );
  const [paint, setPaint] = useDetail("paint");
  const [chosen, setChosen] = useDetail("model_part");
  const { edits } = useEditsInHand();
  const allAttend = useModel().mixers.every((kind) => kind === "attention");
  if (!where) {
    return (
      <>
        <p className="finding quiet" aria-busy={!error}>
          {!error && t`Reading every part…`}
        </p>
        <Problem>{error}</Problem>
        <Rival selected={selected} />
      </>
    );
  }
  const { heads, mixers, done } = where;
  const byOff = paint ? paint === "off" : done;
  const byName = new Map([...where.parts, ...mixers].map((effect) => [effect.part, effect]));
  const nameAt = ([layer, row]: Cell): string =>
    row < heads ? `head:${layer}.${row}` : `${row === heads ? "mixer" : "mlp"}:${layer}`;
  const cells = mixers.flatMap((_, layer) => Array.from({ length: heads + 2 }, (_, row): Cell => [layer, row]));
  const valueAt = (cell: Cell): number | null => {
    const effect = byName.get(nameAt(cell));
    return !effect ? null : byOff ? lossOf(where, effect) : effect.direct;
  };
  // A whole layer's loss can be so large that it would leave every head pale, so heads have a scale of their own.
  const [fullHead = 1, fullLayer = 1] = [true, false].map((ofHeads) =>
    Math.max(
      LEAST_FULL_EFFECT,
      ...cells.map((cell) => (cell[1] < heads === ofHeads ? Math.abs(valueAt(cell) ?? 0) : 0)),
    ),
  );
  function heatAt(...cell: Cell): Heat {
    const [part, value] = [nameAt(cell), valueAt(cell)];
    if (!byName.has(part)) return ABSENT;
    return {
      value: value === null ? null : value / (cell[1] < heads ? fullHead : fullLayer),
      title: `${partLabel(part)}: ${value === null ? t`not measured yet` : signed(value)}`,
      struck: edits.off.includes(part),
    };
  }
  const effect = byName.get(chosen);
  const full = t`${decimal(fullHead, 1)} for a head, ${decimal(fullLayer, 1)} below them`;

  return (
    <>
      <p className="finding" role="status" aria-busy={!done}>
        <Finding where={where} />
      </p>
      <div className="row">
        <Rival selected={selected} />
        <span className="push">
          {!done && !error && <progress value={where.progress} aria-label={t`Parts switched off so far`} />}
        </span>
        <Segments
          label={t`What to paint`}
          options={[
            ["direct", t`Direct share`],
            ["off", t`Loss when off`],
          ]}
          value={byOff ? "off" : "direct"}
          onChange={setPaint}
        />
      </div>
      <Problem>{error}</Problem>
      <HeatGrid
        label={t`Every head and MLP`}
        scale="sides"
        ends={[t`▼ Against it`, t`for it ▲. Full colour is ${full}.`]}
        layers={mixers.length}
        rows={[
          ...Array.from({ length: heads }, (_, head) => t`Head ${head}`),
          allAttend ? t`All heads` : t`Mixer`,
          "MLP",
        ]}
        heatAt={heatAt}
        chosen={cells.find((cell) => nameAt(cell) === chosen)}
        onChoose={(cell) => setChosen(nameAt(cell))}
      />
      {effect ? (
        <ChosenPart target={{ ...target, position: selected.position }} effect={effect} />
      ) : (
        <TriedEdits target={target} />
      )}
      <div className="row small">
        <Limits />
        {!effect && <span>{t`Click a part to see what it does.`}</span>}
        <CsvButton name="parts" rows={[...byName.values()]} columns={["part", "direct", "logprob_off", "lead_off"]} />
      </div>
    </>
  );
}

/** Which heads and MLPs made the model say this? */
export function Parts({ target }: { target: Target }): ReactNode {
  const selected = useStudied(target);
  return (
    <Study label={t`Which parts`}>
      <Found key={JSON.stringify(selected)} target={target} selected={selected} />
    </Study>
  );
}
