import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

import { api } from "../api/client";
import type { Dials, Tally } from "../api/types";
import { describeDials, sameDials } from "../dials/describe";
import { useDialsInHand } from "../dials/inHand";
import { inWords } from "../language/sentences";
import { CsvButton } from "../shared/CsvButton";
import { count, decimal, percent, showControls } from "../shared/format";
import { Term } from "../shared/Term";
import { TokenLabel } from "../shared/TokenLabel";
import { hasCheapScores } from "../shared/variants";
import { once } from "../state/once";
import { attempt } from "../state/problem";
import { newSeed } from "../state/seed";
import { useFeed, useModel } from "../state/server";
import { dialTable } from "../state/tables";
import { setDetail, useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { WhichDials } from "./WhichDials";

const SHORT_ANSWER_TOKENS = 16;

const textOf = ({ ids, text }: Tally["groups"][number]): ReactNode =>
  ids.length === 1 ? <TokenLabel text={text} /> : showControls(text);

function Counts({ tally }: { tally: Tally }): ReactNode {
  const longest = Math.max(
    ...[...tally.groups, tally.rest].map((group) => Math.max(group.count, (group.p ?? 0) * tally.done)),
    1,
  );
  const along = (draws: number): string => `${Math.min(100, (100 * draws) / longest)}%`;
  const row = (key: string, name: ReactNode, group: { count: number; p: number | null }): ReactNode => (
    <li key={key} className="tally-row">
      <span className="name" dir="auto">
        {name}
      </span>
      <span className="drawn">
        <span style={{ width: along(group.count) }} />
        {group.p !== null && <i style={{ left: along(group.p * tally.done) }} />}
      </span>
      <b>{group.count}</b>
      <span className="quiet">
        {group.p === null ? t`not known` : decimal(group.p * tally.done, 1)}{" "}
        {group.p !== null && <small>({percent(group.p)})</small>}
      </span>
    </li>
  );
  return (
    <div className={tally.groups.every(({ ids }) => ids.length === 1) ? "of-tokens" : undefined}>
      <div className="tally-row heads small">
        <span role="status">{t`${tally.done} of ${tally.samples} drawn, ${count(tally.distinct)} different`}</span>
        <span>{t`Drawn`}</span>
        <Term
          means={t`How often it should come up on average, from its exact odds after the dials. The tick on each bar marks it.`}
        >{t`Expected`}</Term>
      </div>
      <ol>
        {tally.groups.map((group) => row(group.ids.join(), textOf(group), group))}
        {(tally.rest.count > 0 || (tally.rest.p ?? 0) > 0.0005) &&
          row("rest", <span className="quiet">{t`everything else`}</span>, tally.rest)}
        {tally.rest.examples.map((example) => (
          <li key={example.ids.join()} className="tally-row example">
            <span className="name" dir="auto">
              {textOf(example)}
            </span>
            <span />
            <span>{example.count}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}

/** Rolls the dice 200 times from this position, and sets the counts beside the odds. */
export function Sample({ target }: { target: Target }): ReactNode {
  const table = dialTable();
  const drawsAnswers = hasCheapScores(useModel().engine);
  const { dials } = useDialsInHand();
  const [[tokens, seed], setSamples] = useDetail("samples");
  const [started, setStarted] = useState<{ number: number; dials: Dials }>();
  // Counts are shown only beside the dials that they were drawn with.
  const drawn = started && sameDials(started.dials, dials) ? started : undefined;
  // The feed holds only the latest tally of any tab.
  const latest = useFeed((feed) => (feed.tally?.tally === drawn?.number ? feed.tally : undefined));
  const [kept, setKept] = useState(latest);
  if (latest && latest !== kept) setKept(latest);
  const tally = kept?.tally === drawn?.number ? kept : undefined;

  const draw = (length: number): unknown => once("sample", () => Promise.resolve(setSamples([length, newSeed()])));
  const start = useEffectEvent((length: number, first: number) =>
    attempt(api.tally(target, dials, length, first).then((reply) => setStarted({ number: reply.tally, dials }))),
  );
  useEffect(() => void (tokens !== undefined && seed !== undefined && start(tokens, seed)), [tokens, seed]);
  const outdated = started !== undefined && !drawn;
  useEffect(() => void (outdated && setDetail("samples", [])), [outdated]);

  return (
    <>
      <div className="funnel-tools">
        <WhichDials />
      </div>
      <div className="row">
        {t`Sample 200 times:`}
        <button onClick={() => void draw(1)}>{t`This token`}</button>
        {drawsAnswers && <button onClick={() => void draw(SHORT_ANSWER_TOKENS)}>{t`Short answers`}</button>}
        {tally && !tally.finished && <button onClick={() => void attempt(api.stopTally())}>{t`Stop drawing`}</button>}
        {tally?.finished && (
          <CsvButton
            name="samples"
            rows={[...tally.groups, { ...tally.rest, text: t`everything else` }]}
            columns={["text", "count", "p"]}
          />
        )}
      </div>
      <p className="small">
        {dials.temperature === 0
          ? t`At temperature 0 no dice are rolled, so all 200 come out the same. Raise the temperature first.`
          : drawsAnswers
            ? t`A short answer is up to ${SHORT_ANSWER_TOKENS} tokens from here.`
            : t`The wall rolls these dice, on the server's scores.`}
        {drawn && t` Drawn with: ${describeDials(dials, table).join(" · ")}.`}
        {outdated && t` The dials have changed, so draw again.`}
      </p>
      <div className="tally scrolls" tabIndex={0} role="group" aria-label={t`Counts`}>
        {tally?.error && <p className="problem">{inWords(tally.error)}</p>}
        {tally && <Counts tally={tally} />}
      </div>
    </>
  );
}
