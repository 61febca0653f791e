import "../symbols.css";
import "./tokens.css";

import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { labApi } from "../../api/labs";
import type { Model } from "../../api/types";
import { count, plural, shortName } from "../../shared/format";
import { Problem } from "../../shared/Problem";
import { TextBox } from "../../shared/TextBox";
import { useLabState } from "../../state/useDetail";
import { useReply } from "../../state/useReply";
import { Lab } from "../Lab";
import { BookCount } from "./BookCount";
import { Boxes } from "./Boxes";
import { LanguageBars } from "./LanguageBars";
import { MergeReplay } from "./MergeReplay";
import { SAMPLES } from "./samples";
import { USUAL_TOKENS } from "../states";

export function TokensLab({ model }: { model: Model | undefined }): ReactNode {
  const { state, set } = useLabState(USUAL_TOKENS);
  const { reply, error, waiting } = useReply([state.text], labApi.tokens);
  const setText = (text: string): void => set({ ...USUAL_TOKENS, text });

  return (
    <Lab
      title={t`Tokens`}
      looking={t`A model never sees letters. Its vocabulary cuts your text into tokens, and it gets only their numbers. A dot is a space, and a dashed box is only a piece of a character. Click a word to see how its tokens were built.`}
      tries={SAMPLES.map(([label, text]) => [label, () => setText(text)])}
    >
      <TextBox label={t`Any text`} value={state.text} onChange={setText} />
      <Problem>{error}</Problem>
      <div className="side-by-side" aria-busy={waiting}>
        {reply?.vocabularies.map(({ name, label, size, merges, texts: [split] }) => {
          const shown = split?.words.flatMap(({ tokens }) => tokens).length ?? 0;
          const chosen = state.vocabulary === name ? state.word : undefined;
          return (
            <section key={name} className="card" aria-label={label} data-vocabulary={name}>
              <h3 className="row">
                {shortName(label)}
                {size > 0 && <span className="small">{t`knows ${count(size)}`}</span>}
                <span className="push">{plural(split?.count ?? 0, "token")}</span>
              </h3>
              <p className="boxes">
                {split?.words.map(({ text, tokens }, place) => (
                  <button
                    key={place}
                    className="bare word"
                    disabled={!merges}
                    aria-current={text === chosen}
                    onClick={() => set({ vocabulary: name, word: text, merge: 0 })}
                  >
                    <Boxes tokens={tokens} />
                  </button>
                ))}
              </p>
              {shown < (split?.count ?? 0) && <p className="small">{t`The first ${count(shown)} are shown.`}</p>}
              {!merges && (
                <p className="small">
                  <Trans>{model?.engine.label} keeps its merges to itself.</Trans>
                </p>
              )}
              {chosen && (
                <MergeReplay
                  key={chosen}
                  vocabulary={name}
                  word={chosen}
                  at={state.merge}
                  onMove={(merge) => set({ merge })}
                />
              )}
            </section>
          );
        })}
      </div>
      {model && !model.engine.own_tokens && (
        <p className="small">{t`${model.engine.label} keeps its model's vocabulary to itself.`}</p>
      )}
      <LanguageBars />
      <BookCount context={model?.context} />
    </Lab>
  );
}
