import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";

import { insideApi, type RoutedToken } from "../api/inside";
import { TriedEdits } from "../edits/TriedEdits";
import { count, percent, plural } from "../shared/format";
import { ABSENT, type Cell, type Heat, HeatGrid } from "../shared/HeatGrid";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { TokenName } from "../shared/TokenLabel";
import { TokenStrip } from "../shared/TokenStrip";
import { useEditsInHand } from "../state/edits";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { useReply } from "../state/useReply";
import { Study } from "./Study";
import { Subjects } from "./Subjects";
import { SwitchPart, WithoutPart } from "./SwitchPart";

const MEANS = t`An expert is one of a layer's many small MLPs. For each token, a router chooses a few and weighs them.`;
// One request serves this many tokens of the answer, so that a click on the next one needs no other.
const TOKENS_AT_ONCE = 96;
// In percent. The text must stay readable.
const PAINT = { least: 20, most: 65 };

/** An expert's layer and number. */
type Expert = number[];

const weightOf = ({ experts }: RoutedToken, [layer = -1, number]: Expert): number =>
  experts[layer]?.find(({ expert }) => expert === number)?.weight ?? 0;

/** The last token to ask about. While the answer grows it is the target, so that the view stays still. */
function lastShown({ position, of }: Target): number {
  const end = (Math.floor(position / TOKENS_AT_ONCE) + 1) * TOKENS_AT_ONCE;
  return of.ending ? Math.min(end, of.length) - 1 : position;
}

function Routed({ target, tokens, first }: { target: Target; tokens: RoutedToken[]; first: number }): ReactNode {
  const { count: each, chosen: perToken } = useModel().experts ?? { count: 1, chosen: 1 };
  const { edits } = useEditsInHand();
  const [chosen, choose] = useDetail("expert");
  const [openedAt, open] = useDetail("routed_at");
  const [pointed, point] = useState<Expert>();
  const opened = tokens[openedAt] ? openedAt : Math.min(target.position - first, tokens.length - 1);
  const { text = "", experts = [] } = tokens[opened] ?? {};
  const lit = pointed ?? (chosen.length > 0 ? chosen : undefined);
  const weights = tokens.map((token) => (lit ? weightOf(token, lit) : 0));
  const heaviest = Math.max(...experts.map((layer) => layer[0]?.weight ?? 0));
  const expertAt = ([layer, rank]: Cell): Expert | undefined => {
    const found = experts[layer]?.[rank];
    return found && [layer, found.expert];
  };
  const chosenRank = experts[chosen[0] ?? -1]?.findIndex(({ expert }) => expert === chosen[1]) ?? -1;
  const part = `expert:${chosen.join(".")}`;

  function heatAt(layer: number, rank: number): Heat {
    const found = experts[layer]?.[rank];
    if (!found) return ABSENT;
    const name = `${layer}.${found.expert}`;
    return {
      value: (PAINT.most / 100) * (found.weight / heaviest),
      title: t`Expert ${name}: weight ${percent(found.weight)}`,
      text: String(found.expert),
      struck: edits.off.includes(`expert:${name}`),
    };
  }
  const paintOf = (weight: number): number =>
    weight && PAINT.least + ((PAINT.most - PAINT.least) * weight) / Math.max(...weights);

  return (
    <>
      <p className="finding two-lines" role="status">
        {lit ? (
          <Trans>
            <b>Expert {lit.join(".")}</b> took <b>{count(weights.filter(Boolean).length)}</b> of these{" "}
            {plural(tokens.length, "token")}. An even share would be{" "}
            {count(Math.round((tokens.length * perToken) / each))}.
          </Trans>
        ) : (
          <Trans>
            In each layer, <TokenName text={text} /> went to {perToken} of the {each} <Term means={MEANS}>experts</Term>
            . Point at one to see its other tokens.
          </Trans>
        )}
      </p>
      <div className="routed">
        <TokenStrip
          label={t`The text, with the expert's tokens underlined`}
          tokens={tokens.map((token, at) => ({ text: token.text, weight: weights[at] ?? 0 }))}
          paint={({ weight }) => ({
            className: weight > 0 ? "lit" : undefined,
            style: { background: `color-mix(in srgb, var(--attention) ${paintOf(weight)}%, transparent)` },
          })}
          opened={opened}
          onOpen={open}
        />
        <HeatGrid
          label={t`The token's experts in each layer`}
          scale="attention"
          ends={[t`Each number is an expert. Little weight`, percent(heaviest)]}
          layers={experts.length}
          rows={Array.from({ length: perToken }, (_, rank) => t`Choice ${rank + 1}`)}
          heatAt={heatAt}
          chosen={chosenRank < 0 ? undefined : [chosen[0] ?? 0, chosenRank]}
          onChoose={(cell) => choose(expertAt(cell) ?? [])}
          onPoint={(cell) => {
            const expert = cell && expertAt(cell);
            if (String(expert) !== String(pointed)) point(expert);
          }}
        />
      </div>
      {chosen.length > 0 ? (
        <section className="chosen-part stack" aria-label={t`The chosen expert`}>
          <div className="row">
            <b>{t`expert ${chosen.join(".")}`}</b>
            <span className="quiet">{t`When it is off, the router takes the next best.`}</span>
            <SwitchPart part={part} />
          </div>
          <WithoutPart target={target} part={part} />
        </section>
      ) : (
        <TriedEdits target={target} />
      )}
    </>
  );
}

/** Which experts did each token go to? */
export function Experts({ target }: { target: Target }): ReactNode {
  const place = { answer: target.answer, position: lastShown(target) };
  const { reply, error, waiting } = useReply(place, insideApi.experts);
  return (
    <Study label={t`Experts`}>
      {reply && !waiting ? (
        <Routed target={target} tokens={reply.tokens} first={reply.first} />
      ) : (
        <p className="finding quiet" aria-busy={!error}>
          {!error && t`Asking the routers…`}
        </p>
      )}
      <Problem>{error}</Problem>
      <Subjects />
    </Study>
  );
}
