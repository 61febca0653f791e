import "./pick.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { labApi } from "../../api/labs";
import { count, exact, plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Segments } from "../../shared/Segments";
import { TextBox } from "../../shared/TextBox";
import { newSeed } from "../../state/seed";
import { useLabState } from "../../state/useDetail";
import { useReply } from "../../state/useReply";
import { Lab } from "../Lab";
import { keyFor, NO_OWN_KEY, toLists } from "./answerKey";
import { Candidates } from "./Candidates";
import { RightAnswer, WrongAnswers } from "./KeyEditor";
import { LabDials } from "./LabDials";
import { Tally } from "./Tally";
import { UNROLLED, useDraws } from "./useDraws";
import { useTask } from "./useTask";
import { findLeadIn, WILD } from "./wrongCity";
import { settingsIn, typicalFor, USUAL_SETTINGS } from "../states";

const STORY = {
  ...USUAL_SETTINGS,
  text: "The old wizard opened the box and found a",
  story: true,
  temperature: 1.5,
};

const ORDERS = [
  [true, t`Temperature first`],
  [false, t`Temperature last, as on the wall`],
] as const;

export function SettingsLab(): ReactNode {
  const { state, set: setLinked } = useLabState(USUAL_SETTINGS);
  const { busy, error, set, run } = useTask(setLinked);
  const key = keyFor(state);
  const typical = typicalFor(state);
  const columns = [
    { title: t`Greedy`, about: t`Temperature 0: no dice` },
    {
      title: t`Typical for`,

      about: t`Temperature ${exact(typical.temperature)}, top-p ${exact(typical.top_p)}`,
      choice: (
        <select
          aria-label={t`The task`}
          value={state.story ? "stories" : "facts"}
          onChange={(event) => set({ story: event.target.value === "stories" })}
        >
          <option value="facts">{t`facts`}</option>
          <option value="stories">{t`stories`}</option>
        </select>
      ),
    },
    { title: t`Your own`, about: t`The dials above` },
  ];

  const settings = settingsIn(state, state.temperature_first);
  const passage = { text: state.text, picked: [] };
  const now = useReply({ passage, settings: [...settings, ...settingsIn(state, !state.temperature_first)] }, (query) =>
    labApi.next(query.passage, query.settings),
  );
  const draws = useDraws(passage, settings, toLists(key), state.rolls);
  const survivors = (index: number): number => now.reply?.funnels[index]?.stages.at(-1)?.kept ?? 0;

  return (
    <Lab
      title={t`Three settings`}
      looking={t`The model's odds are the same in all three columns; only the dials differ. A crossed-out token cannot come up. Order matters too: a high temperature that goes first spreads the odds, so top-p keeps many more.`}
      tries={[
        [t`A factual prompt`, () => set(USUAL_SETTINGS)],
        [t`A creative prompt`, () => set(STORY)],
        [
          t`Make a wrong city come up`,
          () => run(async (apply) => apply({ ...USUAL_SETTINGS, ...WILD, text: await findLeadIn() })),
        ],
      ]}
    >
      <div className="lab-setup">
        <TextBox
          label={t`Any start of a text`}
          value={state.text}
          onChange={(text) => set({ text, rolls: UNROLLED, ...NO_OWN_KEY })}
        />
        <LabDials value={state} onChange={set} />
      </div>
      <div className="row">
        <button
          className="main"
          disabled={busy || draws.waiting}
          onClick={() => set({ rolls: newSeed() })}
        >{t`Sample 200 times`}</button>
        <RightAnswer value={key} onChange={set} />
        <span className="push" />
        <Segments
          label={t`The order`}
          options={ORDERS}
          value={state.temperature_first}
          onChange={(temperature_first) => set({ temperature_first })}
        />
      </div>
      <Problem>{error ?? now.error ?? draws.error}</Problem>
      <div className="side-by-side" aria-busy={now.waiting || busy || draws.waiting}>
        {columns.map(({ title, about, choice }, index) => {
          const funnel = now.reply?.funnels[index];
          const tally = draws.reply?.[index];
          return (
            <section key={index} className="card" aria-label={title}>
              <h3 className="typical">
                {title} {choice} <span className="small">{about}</span>
              </h3>
              {funnel && (
                <p className="survivors">
                  <Trans>
                    <b>{plural(survivors(index), "token")}</b> can come up; in the other order,{" "}
                    {count(survivors(index + columns.length))}.
                  </Trans>
                </p>
              )}
              {funnel && <Candidates funnel={funnel} draws={tally} />}
              {tally && <Tally column={index} draws={tally} judgedBy={toLists(key)} />}
            </section>
          );
        })}
      </div>
      <WrongAnswers value={key} onChange={set} />
    </Lab>
  );
}
