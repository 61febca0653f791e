import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Fold } from "../../shared/Fold";
import { TextBox } from "../../shared/TextBox";
import type { TypedKey } from "./answerKey";

interface Props {
  value: TypedKey;
  onChange: (change: Partial<TypedKey>) => void;
}

export function RightAnswer({ value, onChange }: Props): ReactNode {
  return (
    <label className="row right-answer">
      <span className="quiet">{t`Right answer`}</span>
      <input
        dir="auto"
        placeholder={t`None: nothing is judged`}
        value={value.right}
        onChange={(event) => onChange({ right: event.target.value })}
      />
    </label>
  );
}

export function WrongAnswers({ value, onChange }: Props): ReactNode {
  if (!value.right.trim()) return null;
  return (
    <Fold name="key" title={t`What counts as right, wrong and junk`}>
      <p className="small">{t`A token may be only the start of a name, so the model goes on from it for a few tokens, with no dice. The first right or wrong answer that it names decides. Junk is all else, also a sensible start that has named nothing yet. Put commas between several answers.`}</p>
      <TextBox label={t`Wrong answers`} value={value.wrong} onChange={(wrong) => onChange({ wrong })} />
    </Fold>
  );
}
