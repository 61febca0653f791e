import { type ReactNode, useState } from "react";

import { ChipRun } from "../../answer/ChipRun";
import { toChips } from "../../answer/chips";
import { Legend } from "../../answer/Legend";
import { labApi } from "../../api/labs";
import type { Inspection } from "../../api/types";
import { DiceLine } from "../../inspector/DiceLine";
import { Problem } from "../../shared/Problem";
import { TokenLabel } from "../../shared/TokenLabel";
import { useWall } from "../../state/context";
import { useAttempt } from "../../state/useAttempt";
import { useLatestReply } from "../../state/useLatestReply";
import { Lab, TextBox } from "../Lab";
import { useLink } from "../useLink";
import { Candidates } from "./Candidates";
import { LabDials } from "./LabDials";
import { KeyEditor, Tally } from "./Tally";
import { useDraws } from "./useDraws";
import { CAPITAL, CAPITAL_KEY, findLeadIn, keyFrom, labDials, WILD } from "./wrongCity";

const USUAL = { text: CAPITAL, picked: [] as number[], model: "", temperature: 1, top_k: 0, top_p: 1, ...CAPITAL_KEY };
const CARRY_ON = { least: 6, most: 24 };

export function PickLab(): ReactNode {
  const { model } = useWall();
  const { state, set, link } = useLink("pick", USUAL);
  const { attempt, error } = useAttempt();
  const [busy, setBusy] = useState(false);
  const [roll, setRoll] = useState<{ funnel: Inspection; path: string }>();
  // Token ids mean nothing to another model.
  const passage = { text: state.text, picked: state.model === model.name ? state.picked : [] };
  const dials = labDials(state);
  const now = useLatestReply({ passage, dials }, (query) => labApi.next(query.passage, [query.dials]));
  const { draws, drawing, draw } = useDraws(
    passage,
    [dials],
    keyFrom(passage.picked.length > 0 ? { right: "", wrong: "" } : state),
    attempt,
  );
  const [funnel] = now.reply?.funnels ?? [];
  const tokens = now.reply?.picked.map((token) => ({ ...token, picked_by: "dice" as const })) ?? [];

  const setPath = (picked: number[]): void => set({ text: passage.text, picked, model: model.name });
  const work = (task: () => Promise<void>): void => {
    setBusy(true);
    void attempt(task()).then(() => setBusy(false));
  };
  async function rollOnce(): Promise<void> {
    const [rolled] = (await labApi.next(passage, [dials], null)).funnels;
    if (!rolled) return;
    const path = [...passage.picked, rolled.pick];
    setRoll({ funnel: rolled, path: path.join() });
    setPath(path);
  }
  async function carryOn(): Promise<void> {
    const path = [...passage.picked];
    for (let added = 1; added <= CARRY_ON.most; ++added) {
      const favourite = (await labApi.next({ ...passage, picked: path }, [{}])).funnels[0]?.guesses[0];
      if (!favourite) return;
      path.push(favourite.id);
      setPath([...path]);
      if (added >= CARRY_ON.least && /[.!?\n]/.test(favourite.text)) return;
    }
  }
  const rolled = roll?.path === passage.picked.join() ? roll.funnel : undefined;
  const still = busy || now.waiting;

  return (
    <Lab
      title="Pick the next token"
      looking="You are the dice. The model gives odds to every token; roll once, or click any guess. It cannot take a token back, so it carries on from a wrong one as smoothly as from a right one."
      tries={[
        ["The plain question", () => set(USUAL)],
        ["Temperature 2: mostly junk", () => set({ ...USUAL, temperature: 2 })],
        ["Make a wrong city come up", () => work(async () => set({ ...USUAL, ...WILD, text: await findLeadIn() }))],
      ]}
      link={link}
    >
      <div className="side-by-side">
        <section className="card" aria-label="The text so far">
          <TextBox
            label="The start. All of it goes to the model, and nothing else does"
            value={state.text}
            onChange={(text) => set({ text, picked: [] })}
          />
          <div className="answer-text passage">
            <p dir="auto">
              {now.answered?.passage.text}
              <ChipRun chips={toChips(tokens)} tokens={tokens} marked={undefined} loop={undefined} />
            </p>
          </div>
          <Legend />
          <div className="row">
            <button className="main" disabled={still} onClick={() => work(rollOnce)}>
              Roll once
            </button>
            <button disabled={still} onClick={() => work(carryOn)}>
              Carry on with no dice
            </button>
            <button disabled={busy || passage.picked.length === 0} onClick={() => setPath(passage.picked.slice(0, -1))}>
              Undo
            </button>
            <button disabled={busy || passage.picked.length === 0} onClick={() => setPath([])}>
              Start again
            </button>
            <button disabled={still || drawing} onClick={draw}>
              Sample 200 times
            </button>
          </div>
          <Problem>{error ?? now.error}</Problem>
          {rolled?.dice && (
            <>
              <DiceLine dice={rolled.dice} pick={rolled.pick} />
              <p role="status">
                The dice rolled {rolled.dice.roll.toFixed(3)} and landed on{" "}
                <b>
                  <TokenLabel text={rolled.guesses.find(({ id }) => id === rolled.pick)?.text ?? ""} />
                </b>
              </p>
            </>
          )}
          {draws[0] && <Tally draws={draws[0]} />}
          <KeyEditor value={state} onChange={set} />
        </section>
        <section className="card" aria-label="The candidates" aria-busy={still || drawing}>
          <LabDials value={state} onChange={set} />
          {funnel && <Candidates funnel={funnel} onPick={({ id }) => !still && setPath([...passage.picked, id])} />}
        </section>
      </div>
    </Lab>
  );
}
