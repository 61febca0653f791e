import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { roomApi } from "../../api/room";
import { FileButton } from "../../shared/FileButton";
import { exact, plural } from "../../shared/format";
import { LineForm } from "../../shared/LineForm";
import { Problem } from "../../shared/Problem";
import { Segments } from "../../shared/Segments";
import { TextBox } from "../../shared/TextBox";
import { actOnRoom, useRoom } from "../../state/room";
import { useAttempt } from "../../state/useAttempt";
import { type Chosen, sentencesIn } from "./useTraining";

const TEXTS = [
  [false, t`Our text`],
  [true, t`Your own`],
] as const;
const RATES = [
  [0.0001, t`Too low`],
  [0.004, t`Usual`],
  [3, t`Too high`],
] as const;
// The limit is past the server's own cut, which then says so.
const MOST_CHARACTERS = 250_000;
const FROM_THE_START = { step: 0, to: 0, slow: 0 };

/** What it learns from, and how fast. Any change starts from random weights again. */
export function TextChoice({ state, set, start }: Chosen & { start: string | undefined }): ReactNode {
  const sentences = sentencesIn(state);
  const sent = useRoom((room) => room.questions);
  // Anyone in the room can send anything, so only those that were waiting when the presenter asked are shown.
  const [shown, setShown] = useState<number[]>([]);
  const unread = sent.filter(({ id }) => !shown.includes(id)).length;
  const { attempt, error } = useAttempt();
  const setSentences = (all: string[]): void => set({ sentences: [...new Set(all)].join("\n"), ...FROM_THE_START });
  const setText = (whole: string): void =>
    set({ text: whole.slice(0, MOST_CHARACTERS).toWellFormed(), ...FROM_THE_START });
  const add = (sentence: string): void => setSentences([...sentences, sentence.replaceAll("\n", " ")]);
  const read = async (file: File): Promise<void> => {
    const bytes = await file.slice(0, 4 * MOST_CHARACTERS).arrayBuffer();
    try {
      setText(new TextDecoder("utf-8", { fatal: true }).decode(bytes, { stream: true }));
    } catch {
      throw new Error(t`${file.name} is not UTF-8 text. Save it as that, and choose it again.`);
    }
  };
  return (
    <>
      <div className="row">
        <Segments
          label={t`The text`}
          options={TEXTS}
          value={state.own}
          onChange={(own) => set({ own, ...FROM_THE_START })}
        />
        {state.own && <FileButton onFile={(file) => attempt(read(file))}>{t`Choose a file`}</FileButton>}
        <span className="push quiet">{t`Learning rate: ${exact(state.rate)}`}</span>
        <Segments<number>
          label={t`The learning rate`}
          options={RATES}
          value={state.rate}
          onChange={(rate) => set({ rate, ...FROM_THE_START })}
        />
        <button onClick={() => set({ seed: state.seed + 1, ...FROM_THE_START })}>{t`Other random weights`}</button>
      </div>
      <Problem>{error}</Problem>
      {state.own ? (
        <TextBox label={t`Your text`} value={state.text} onChange={setText} />
      ) : (
        <p className="training-text" tabIndex={0} role="group" aria-label={t`The start of our text`}>
          {start}…
        </p>
      )}
      <LineForm label={t`Add a sentence, which it will see 30 times`} button={t`Add`} onSubmit={add} />
      <ul className="stack">
        {sentences.map((sentence) => (
          <li key={sentence} className="row">
            <span dir="auto">{sentence}</span>
            <button
              className="plain"
              onClick={() => setSentences(sentences.filter((one) => one !== sentence))}
            >{t`Take out`}</button>
          </li>
        ))}
        {unread > 0 && (
          <li>
            <button
              onClick={() => setShown(sent.map(({ id }) => id))}
            >{t`Show ${plural(unread, "sentence")} from the room`}</button>
          </li>
        )}
        {sent
          .filter(({ id }) => shown.includes(id))
          .map(({ id, text: sentence }) => (
            <li key={id} className="row">
              <span className="small">{t`From the room`}</span>
              <span dir="auto">{sentence}</span>
              <button
                onClick={() => actOnRoom("let a sentence in", () => roomApi.dismiss(id).then(() => add(sentence)))}
              >{t`Let it in`}</button>
            </li>
          ))}
      </ul>
    </>
  );
}
