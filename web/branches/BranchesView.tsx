import "./branches.css";

import { t } from "@lingui/core/macro";
import { group } from "d3-array";
import type { ReactNode } from "react";

import { describeAnswer } from "../dials/describe";
import { count, showControls } from "../shared/format";
import * as actions from "../state/actions";
import { type Answer, isWhole, needsItsVariantNamed } from "../state/feed";
import { goTo } from "../state/looking";
import { fill, useFeed, useModel, useShown } from "../state/server";
import { dialTable } from "../state/tables";
import { inChat, pathTo, textsBeside } from "../state/tree";
import { useDetail } from "../state/useDetail";
import { useWhole } from "../state/useWhole";
import { Parting } from "./Parting";

const PREVIEW_TOKENS = 24;
const PREVIEW_CHARACTERS = 100;
// Each follow-up is indented, so only a stretch of a long chat fits.
const LEVELS = 8;

interface TreeProps {
  /** How many more follow-ups to draw below. */
  levels: number;
  ticked: number[];
  onTick: (id: number) => void;
  onOpen: (id: number) => void;
}

function AnswerNode({ answer, ...tree }: TreeProps & { answer: Answer }): ReactNode {
  const table = dialTable();
  const model = useModel();
  const last = useShown();
  const from = answer.fork?.position ?? 0;
  const preview = answer.tokens.slice(from, from + PREVIEW_TOKENS).map((token) => token.adds);
  // A stored answer has only its text at first, and only its tokens tell where a branch begins in that.
  useWhole(from > 0 ? answer : undefined, fill);
  const stored = from > 0 ? "…" : (answer.ending?.text.slice(0, PREVIEW_CHARACTERS) ?? "");
  const words = preview.length > 0 || (from > 0 && isWhole(answer)) ? preview.join("") : stored;
  const text = showControls(words).trim() || t`(no text)`;
  const used = describeAnswer(
    answer,
    table,
    useFeed((feed) => needsItsVariantNamed(feed, answer, model)),
  );
  const answers = useFeed((feed) => feed.answers);
  const branches = inChat(answers).filter((other) => other.fork?.answer === answer.id);
  return (
    <li>
      <div className="node">
        <input
          type="checkbox"
          aria-label={t`Compare: ${text}`}
          checked={tree.ticked.includes(answer.id)}
          onChange={() => tree.onTick(answer.id)}
        />
        {answer.fork && <span className="small">{t`at token ${count(from + 1)}`}</span>}
        <button
          className="bare"
          aria-current={answer.id === last?.id}
          dir="auto"
          onClick={() => tree.onOpen(answer.id)}
        >
          {text}
        </button>
        <span className="small push" title={used}>
          {used}
        </span>
      </div>
      <ul>
        {branches.map((branch) => (
          <AnswerNode key={branch.id} answer={branch} {...tree} />
        ))}
        <Questions parent={answer.id} {...tree} levels={tree.levels - 1} />
      </ul>
    </li>
  );
}

/** The questions that follow one answer, each with the answers that it was given. */
function Questions({ parent, ...tree }: TreeProps & { parent: number | null }): ReactNode {
  const all = useFeed((feed) => feed.answers);
  // A branch that was kept from an experiment has no trunk in the chat, so it stands as one itself.
  const trunks = inChat(all).filter(
    ({ parent: follows, fork }) => follows === parent && (!fork || all.get(fork.answer)?.aside),
  );
  if (parent === null) trunks.push(...textsBeside(all));
  if (tree.levels === 0) return trunks.length > 0 && <li className="small">{t`The chat goes on from here.`}</li>;
  return [...group(trunks, (answer) => answer.question)].map(([question, answers]) => (
    <li key={question}>
      <p className="asked" dir="auto">
        {question}
      </p>
      <ul>
        {answers.map((answer) => (
          <AnswerNode key={answer.id} answer={answer} {...tree} />
        ))}
      </ul>
    </li>
  ));
}

export function BranchesView(): ReactNode {
  const answers = useFeed((feed) => feed.answers);
  const last = useShown();
  const [ticked, setTicked] = useDetail("ticked");
  const [back, setBack] = useDetail("earlier");
  const path = pathTo(answers, last);
  const top = Math.max(0, path.length - LEVELS - back);
  const [a, b] = ticked.map((id) => answers.get(id));
  return (
    <>
      <p className="small">
        {answers.size > 0
          ? t`Every answer and branch of this conversation. Click one to put it on the wall, or tick two to read them from where they part.`
          : t`Answers and their branches show here. Ask something, then click a guess that the model did not pick.`}
      </p>
      <div className="scrolls">
        {path.length > LEVELS && (
          <div className="row">
            <button disabled={top === 0} onClick={() => setBack(back + LEVELS - 1)}>{t`Earlier in the chat`}</button>
            <button disabled={back === 0} onClick={() => setBack(back - LEVELS + 1)}>{t`Later`}</button>
          </div>
        )}
        <ul className="tree">
          <Questions
            parent={path[top]?.parent ?? null}
            levels={LEVELS}
            ticked={ticked}
            onTick={(id) =>
              setTicked(ticked.includes(id) ? ticked.filter((other) => other !== id) : [...ticked.slice(-1), id])
            }
            onOpen={(id) => {
              void actions.show(id).then(() => goTo("chat"));
            }}
          />
        </ul>
        {a && b && <Parting key={`${a.id} ${b.id}`} a={a} b={b} />}
      </div>
    </>
  );
}
