import "./pick.css";

import type { ReactNode } from "react";

import { labApi } from "../../api/labs";
import { count, plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Segments } from "../../shared/Segments";
import { TextBox } from "../../shared/TextBox";
import { newSeed } from "../../state/seed";
import { useLabState } from "../../state/useDetail";
import { useReply } from "../../state/useReply";
import { Lab } from "../Lab";
import { CAPITAL, keyFor, NO_OWN_KEY, toLists } from "./answerKey";
import { Candidates } from "./Candidates";
import { RightAnswer, WrongAnswers } from "./KeyEditor";
import { LabDials } from "./LabDials";
import { Tally } from "./Tally";
import { UNROLLED, useDraws } from "./useDraws";
import { useTask } from "./useTask";
import { findLeadIn, labDials, WILD } from "./wrongCity";

const GREEDY = { temperature: 0, top_k: 0, top_p: 1 };
const FOR_FACTS = { temperature: 0.3, top_k: 0, top_p: 0.9 };
const FOR_STORIES = { temperature: 1, top_k: 0, top_p: 0.95 };
const USUAL = {
  text: CAPITAL,
  story: false,
  temperature: 2,
  top_k: 0,
  top_p: 0.9,
  temperature_first: true,
  rolls: UNROLLED,
  ...NO_OWN_KEY,
};
const STORY = {
  ...USUAL,
  text: "The old wizard opened the box and found a",
  story: true,
  temperature: 1.5,
};

const ORDERS = [
  [true, "Temperature first"],
  [false, "Temperature last, as on the wall"],
] as const;

export function SettingsLab(): ReactNode {
  const { state, set: setLinked } = useLabState(USUAL);
  const { busy, error, set, run } = useTask(setLinked);
  const key = keyFor(state);
  const typical = state.story ? FOR_STORIES : FOR_FACTS;
  const columns = [
    { title: "Greedy", dials: GREEDY, about: "Temperature 0: no dice" },
    {
      title: "Typical for",
      dials: typical,
      about: `Temperature ${typical.temperature}, top-p ${typical.top_p}`,
      choice: (
        <select
          aria-label="The task"
          value={state.story ? "stories" : "facts"}
          onChange={(event) => set({ story: event.target.value === "stories" })}
        >
          <option>facts</option>
          <option>stories</option>
        </select>
      ),
    },
    { title: "Your own", dials: state, about: "The dials above" },
  ];
  const inOrder = (first: boolean): ReturnType<typeof labDials>[] => columns.map(({ dials }) => labDials(dials, first));
  const settings = inOrder(state.temperature_first);
  const passage = { text: state.text, picked: [] };
  const now = useReply({ passage, settings: [...settings, ...inOrder(!state.temperature_first)] }, (query) =>
    labApi.next(query.passage, query.settings),
  );
  const draws = useDraws(passage, settings, toLists(key), state.rolls);
  const survivors = (index: number): number => now.reply?.funnels[index]?.stages.at(-1)?.kept ?? 0;

  return (
    <Lab
      title="Three settings"
      looking="The model's odds are the same in all three columns; only the dials differ. A crossed-out token cannot come up. Order matters too: a high temperature that goes first spreads the odds, so top-p keeps many more."
      tries={[
        ["A factual prompt", () => set(USUAL)],
        ["A creative prompt", () => set(STORY)],
        [
          "Make a wrong city come up",
          () => run(async (apply) => apply({ ...USUAL, ...WILD, text: await findLeadIn() })),
        ],
      ]}
    >
      <div className="lab-setup">
        <TextBox
          label="Any start of a text"
          value={state.text}
          onChange={(text) => set({ text, rolls: UNROLLED, ...NO_OWN_KEY })}
        />
        <LabDials value={state} onChange={set} />
      </div>
      <div className="row">
        <button className="main" disabled={busy || draws.waiting} onClick={() => set({ rolls: newSeed() })}>
          Sample 200 times
        </button>
        <RightAnswer value={key} onChange={set} />
        <span className="push" />
        <Segments
          label="The order"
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
                  <b>{plural(survivors(index), "token")}</b> can come up; in the other order,{" "}
                  {count(survivors(index + columns.length))}.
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
