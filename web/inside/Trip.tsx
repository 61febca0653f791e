import "../shared/charts.css";
import "./trip.css";

import { t } from "@lingui/core/macro";
import type { CSSProperties, ReactNode } from "react";

import { api } from "../api/client";
import { labApi, type LensView, type Spot } from "../api/labs";
import { bytes, count, decimal, percent, plural, roughCount } from "../shared/format";
import { Problem } from "../shared/Problem";
import { bandOf } from "../shared/sureness";
import { TokenLabel } from "../shared/TokenLabel";
import type { Tab } from "../state/address";
import { useModel } from "../state/server";
import { NOTHING, useReply } from "../state/useReply";
import { NumberStrip } from "./NumberStrip";

const STRIP_NUMBERS = 48;

interface Props {
  spot: Spot;
  opened: Tab;
  onOpen: (tab: Tab) => void;
}

function Stack({ layers }: Pick<LensView, "layers">): ReactNode {
  return (
    <span
      className="trip-stack"
      title={t`Each bar is a layer, filled as far as the pick's odds have come.`}
      aria-hidden
    >
      {layers.map(({ p }, at) => (
        <span key={at} className={bandOf(p)}>
          <i style={{ height: `${100 * p}%` }} />
        </span>
      ))}
    </span>
  );
}

/** What a recurrent model keeps of the text: a state of fixed size, and a cache that grows with each token. */
function Kept({ state, cache }: { state: number; cache: number }): ReactNode {
  const bar = (name: string, size: number, title: string): ReactNode => (
    <span title={title} style={{ "--left": `${(100 * size) / Math.max(state, cache)}%` } as CSSProperties}>
      {name} {bytes(size)}
    </span>
  );
  return (
    <span className="trip-kept">
      {bar(t`Fixed state`, state, t`The layers with no attention keep this much, however long the text.`)}
      {bar(t`Growing cache`, cache, t`The layers with attention keep keys and values for every token.`)}
    </span>
  );
}

function Narrowing({ counts }: { counts: number[] }): ReactNode {
  const widest = Math.log((counts[0] ?? 1) + 1);
  return (
    <span className="trip-funnel">
      {counts.map((left, at) => (
        <span key={at} style={{ "--left": `${(100 * Math.log(left + 1)) / widest}%` } as CSSProperties}>
          {count(left)}
        </span>
      ))}
    </span>
  );
}

/** One token's real trip through the model, from left to right. Each station opens its own details. */
export function Trip({ spot, opened, onOpen }: Props): ReactNode {
  const { weights, vocabulary, experts, state_bytes, kv_bytes_per_token } = useModel();
  const { reply, error, waiting } = useReply(spot, labApi.lens);
  // A lab's token is simply the favourite, and has no funnel.
  const funnel = useReply(spot, (place) => ("answer" in place ? api.inspect(place, {}) : NOTHING));
  if (!reply)
    return (
      <div className="trip" aria-busy={waiting}>
        <Problem>{error}</Problem>
      </div>
    );
  const { token, layers, curves, before, tokens_before, embedding } = reply;
  const left = funnel.reply?.stages.map(({ kept }) => kept) ?? [];
  const kept = [...new Set([vocabulary, ...left])].filter((tokens) => tokens > 1);
  const onTheWall = "answer" in spot;

  const station = (name: string, tab: Tab | undefined, picture: ReactNode, figure: ReactNode): ReactNode => (
    <button className="station" disabled={!tab} aria-pressed={tab === opened} onClick={() => tab && onOpen(tab)}>
      <b>{name}</b>
      <span className="drawn-here">{picture}</span>
      <span className="figure">{figure}</span>
    </button>
  );
  const last = layers.at(-1);
  return (
    <div
      className="trip"
      role="group"
      aria-label={t`This token's trip through the model`}
      aria-busy={waiting || funnel.waiting}
    >
      {/* Each new token lights the stations up in turn. */}
      <div key={`${tokens_before} ${token.id}`} className="stations">
        {station(
          t`Tokens`,
          "attention",
          before.map(({ text }, at) => <TokenLabel key={at} text={text} />),
          t`${count(tokens_before)} so far`,
        )}
        {station(
          t`Embedding`,
          "embeddings",
          <NumberStrip numbers={embedding.slice(0, STRIP_NUMBERS)} />,
          plural(embedding.length, "number"),
        )}
        {station(
          plural(layers.length, "layer"),
          "inside",
          <>
            <Stack layers={layers} />
            {state_bytes > 0 && <Kept state={state_bytes} cache={tokens_before * kv_bytes_per_token} />}
          </>,
          t`${state_bytes > 0 ? t`mixer` : t`attention`}, then ${experts ? t`experts` : "MLP"}`,
        )}
        {station(
          t`Scores`,
          onTheWall ? "guesses" : undefined,
          curves.map(({ id, text, score }) => (
            <span key={id} className="trip-score">
              <TokenLabel text={text} /> {decimal(score, 1)}
            </span>
          )),
          t`of ${count(vocabulary)}`,
        )}
        {station(
          t`Funnel`,
          onTheWall ? "funnel" : undefined,
          <Narrowing counts={[...kept.slice(0, 1), ...kept.slice(1).slice(-2), 1]} />,
          t`tokens left`,
        )}
        {station(
          t`Pick`,
          onTheWall ? "sample" : undefined,
          <span className={`chip ${bandOf(last?.p ?? null)}`}>
            <TokenLabel text={token.text} />
          </span>,
          percent(last?.p ?? null),
        )}
      </div>
      <div className="trip-back">
        <span>{t`The pick joins the tokens, and it all runs again`}</span>
        <button
          className="plain"
          aria-pressed={opened === "weights"}
          onClick={() => onOpen("weights")}
        >{t`on the same ${roughCount(weights)} weights`}</button>
      </div>
    </div>
  );
}
