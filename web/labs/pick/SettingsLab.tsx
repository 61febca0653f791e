import type { ReactNode } from "react";

import { labApi } from "../../api/labs";
import { plural } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { Segments } from "../../shared/Segments";
import { useAttempt } from "../../state/useAttempt";
import { useLatestReply } from "../../state/useLatestReply";
import { Lab, TextBox } from "../Lab";
import { useLink } from "../useLink";
import { Candidates } from "./Candidates";
import { LabDials } from "./LabDials";
import { KeyEditor, Tally } from "./Tally";
import { useDraws } from "./useDraws";
import { CAPITAL, CAPITAL_KEY, findLeadIn, keyFrom, labDials, WILD } from "./wrongCity";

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
  ...CAPITAL_KEY,
};
const STORY = {
  ...USUAL,
  text: "The old wizard opened the box and found a",
  story: true,
  temperature: 1.5,
  right: "",
  wrong: "",
};

const TASKS = [
  [false, "A fact"],
  [true, "A story"],
] as const;
const ORDERS = [
  [true, "Temperature first"],
  [false, "Temperature last, as on the wall"],
] as const;

export function SettingsLab(): ReactNode {
  const { state, set, link } = useLink("settings", USUAL);
  const { attempt, error } = useAttempt();
  const typical = state.story ? FOR_STORIES : FOR_FACTS;
  const columns = [
    { title: "Greedy", dials: GREEDY, about: "Temperature 0: no dice." },
    {
      title: `Typical for ${state.story ? "stories" : "facts"}`,
      dials: typical,
      about: `Temperature ${typical.temperature}, top-p ${typical.top_p}.`,
    },
    { title: "Your own", dials: state, about: "" },
  ];
  const inOrder = (first: boolean): ReturnType<typeof labDials>[] => columns.map(({ dials }) => labDials(dials, first));
  const settings = inOrder(state.temperature_first);
  const passage = { text: state.text, picked: [] };
  const now = useLatestReply({ passage, settings: [...settings, ...inOrder(!state.temperature_first)] }, (query) =>
    labApi.next(query.passage, query.settings),
  );
  const { draws, drawing, draw } = useDraws(passage, settings, keyFrom(state), attempt);
  const survivors = (index: number): number => now.reply?.funnels[index]?.stages.at(-1)?.kept ?? 0;

  return (
    <Lab
      title="Three settings"
      looking="The model's odds are the same in all three columns. Only the dials differ. A crossed-out token cannot come up at all. The order matters too: a high temperature that goes first spreads the odds, so top-p keeps many more."
      tries={[
        ["A factual prompt", () => set(USUAL)],
        ["A creative prompt", () => set(STORY)],
        [
          "Make a wrong city come up",
          () => void attempt(findLeadIn().then((text) => set({ ...USUAL, ...WILD, text }))),
        ],
      ]}
      link={link}
    >
      <div className="lab-setup">
        <TextBox label="Any start of a text" value={state.text} onChange={(text) => set({ text })} />
        <LabDials value={state} onChange={set} />
      </div>
      <div className="row">
        <button className="main" disabled={drawing} onClick={draw}>
          Sample 200 times
        </button>
        <Segments label="The task" options={TASKS} value={state.story} onChange={(story) => set({ story })} />
        <span className="push" />
        <Segments
          label="The order"
          options={ORDERS}
          value={state.temperature_first}
          onChange={(temperature_first) => set({ temperature_first })}
        />
      </div>
      <Problem>{error ?? now.error}</Problem>
      <div className="side-by-side" aria-busy={now.waiting || drawing}>
        {columns.map(({ title, about }, index) => {
          const funnel = now.reply?.funnels[index];
          const tally = draws[index];
          return (
            <section key={index} className="card" aria-label={title}>
              <h3>
                {title} <span className="small">{about}</span>
              </h3>
              {funnel && (
                <p className="survivors">
                  <b>{plural(survivors(index), "token")}</b> can come up; in the other order,{" "}
                  {survivors(index + columns.length).toLocaleString("en-US")}.
                </p>
              )}
              {funnel && <Candidates funnel={funnel} />}
              {tally && <Tally draws={tally} />}
            </section>
          );
        })}
      </div>
      <KeyEditor value={state} onChange={set} />
    </Lab>
  );
}
