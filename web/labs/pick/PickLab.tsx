import "./pick.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { ChipRun } from "../../answer/ChipRun";
import { toChips } from "../../answer/chips";
import { Legend } from "../../answer/Legend";
import { labApi } from "../../api/labs";
import { fetchNow } from "../../api/transport";
import { DiceLine } from "../../inspector/DiceLine";
import { decimal } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { TextBox } from "../../shared/TextBox";
import { TokenLabel } from "../../shared/TokenLabel";
import { newSeed } from "../../state/seed";
import { useModel } from "../../state/server";
import { useLabState } from "../../state/useDetail";
import { NOTHING, useReply } from "../../state/useReply";
import { Lab } from "../Lab";
import { keyFor, NO_OWN_KEY, toLists } from "./answerKey";
import { Candidates } from "./Candidates";
import { RightAnswer, WrongAnswers } from "./KeyEditor";
import { LabDials } from "./LabDials";
import { Tally } from "./Tally";
import { UNROLLED, useDraws } from "./useDraws";
import { useTask } from "./useTask";
import { findLeadIn, labDials, WILD } from "./wrongCity";
import { USUAL_PICK } from "../states";

const CARRY_ON = { least: 6, most: 24 };

type Change = Partial<typeof USUAL_PICK>;
type Apply = (change: Change) => boolean;

export function PickLab(): ReactNode {
  const model = useModel();
  const { state, set: setLinked } = useLabState(USUAL_PICK);
  const { busy, error, set, run } = useTask<Change>((change) => setLinked({ roll: UNROLLED, ...change }));
  // Token ids mean nothing to another model.
  const passage = { text: state.text, picked: state.model === (model.fingerprint ?? model.name) ? state.picked : [] };
  const dials = labDials(state);
  const now = useReply({ passage, dials }, (query) => labApi.next(query.passage, [query.dials]));
  // The key says what should follow the text itself, so nothing is judged after a pick.
  const begun = passage.picked.length > 0;
  const key = begun ? { right: "", wrong: "" } : keyFor(state);
  const drawing = useDraws(passage, [dials], toLists(key), state.rolls);
  const draws = drawing.reply ?? [];
  const roll = useReply({ passage, dials, seed: state.roll }, ({ seed }) =>
    seed === UNROLLED || !begun
      ? NOTHING
      : labApi.next({ ...passage, picked: passage.picked.slice(0, -1) }, [dials], seed),
  );
  const [funnel] = now.reply?.funnels ?? [];
  const tokens = now.reply?.picked.map((token) => ({ ...token, picked_by: "dice" as const })) ?? [];

  const along = (picked: number[]): Change => ({ picked, model: model.fingerprint ?? model.name, rolls: UNROLLED });
  const pickByHand = (picked: number[]): void => set(along(picked));

  async function rollOnce(apply: Apply): Promise<void> {
    const seed = newSeed();
    const [rolled] = (await fetchNow(labApi.next(passage, [dials], seed))).funnels;
    if (rolled) apply({ ...along([...passage.picked, rolled.pick]), roll: seed });
  }
  async function carryOn(apply: Apply): Promise<void> {
    const path = [...passage.picked];
    for (let added = 1; added <= CARRY_ON.most; ++added) {
      const favourite = (await fetchNow(labApi.next({ ...passage, picked: path }, [{}]))).funnels[0]?.guesses[0];
      if (!favourite) return;
      path.push(favourite.id);
      if (!apply(along([...path]))) return;
      if (added >= CARRY_ON.least && /[.!?\n]/.test(favourite.text)) return;
    }
  }
  const rolled = roll.waiting ? undefined : roll.reply?.funnels.find(({ pick }) => pick === passage.picked.at(-1));
  const still = busy || now.waiting || roll.waiting || drawing.waiting;

  return (
    <Lab
      title={t`Pick the next token`}
      looking={t`You are the dice. The model gives odds to every token; roll once, or click any guess. It cannot take a token back, so it carries on from a wrong one as smoothly as from a right one.`}
      tries={[
        [t`The plain question`, () => set(USUAL_PICK)],
        [t`Temperature 2: mostly junk`, () => set({ ...USUAL_PICK, temperature: 2 })],
        [
          t`Make a wrong city come up`,
          () => run(async (apply) => apply({ ...USUAL_PICK, ...WILD, text: await findLeadIn() })),
        ],
      ]}
    >
      <div className="side-by-side">
        <section className="card" aria-label={t`The text so far`}>
          <TextBox
            label={t`The start. All of it goes to the model, and nothing else does`}
            value={state.text}
            onChange={(text) => set({ text, picked: [], rolls: UNROLLED, ...NO_OWN_KEY })}
          />
          <div className="answer-text passage">
            <p dir="auto">
              {now.answered?.passage.text}
              <ChipRun chips={toChips(tokens)} tokens={tokens} marked={undefined} loop={undefined} />
            </p>
          </div>
          <Legend />
          <div className="row">
            <button className="main" disabled={still} onClick={() => run(rollOnce)}>{t`Roll once`}</button>
            <button disabled={still} onClick={() => run(carryOn)}>{t`Carry on with no dice`}</button>
            {begun && (
              <>
                <button onClick={() => pickByHand(passage.picked.slice(0, -1))}>{t`Undo`}</button>
                <button onClick={() => pickByHand([])}>{t`Start again`}</button>
              </>
            )}
          </div>
          <Problem>{error ?? now.error ?? drawing.error}</Problem>
          {rolled?.dice && (
            <>
              <DiceLine dice={rolled.dice} pick={rolled.pick} />
              <p role="status">
                <Trans>
                  The dice rolled {decimal(rolled.dice.roll, 3)} and landed on{" "}
                  <b>
                    <TokenLabel text={rolled.guesses.find(({ id }) => id === rolled.pick)?.text ?? ""} />
                  </b>
                </Trans>
              </p>
            </>
          )}
          <div className="row">
            <button disabled={still} onClick={() => set({ rolls: newSeed() })}>{t`Sample 200 times`}</button>
            {!begun && <RightAnswer value={key} onChange={set} />}
          </div>
          {draws[0] && <Tally draws={draws[0]} judgedBy={toLists(key)} />}
          <WrongAnswers value={key} onChange={set} />
        </section>
        <section className="card" aria-label={t`The candidates`} aria-busy={still}>
          <LabDials value={state} onChange={set} />
          {funnel && (
            <Candidates
              funnel={funnel}
              draws={draws[0]}
              onPick={({ id }) => !still && pickByHand([...passage.picked, id])}
            />
          )}
        </section>
      </div>
    </Lab>
  );
}
