import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { EditText } from "../shared/EditText";
import * as actions from "../state/actions";
import type { Answer } from "../state/feed";

interface Props {
  answer: Answer;
  role: "user" | "assistant";
  onDone: () => void;
}

/** An edit makes a new branch beside the old message. An edited answer is scored as if the model had written it. */
export function EditMessage({ answer, role, onDone }: Props): ReactNode {
  return role === "user" ? (
    <EditText
      label={t`The question, edited`}
      text={answer.question}
      button={t`Ask this instead`}
      onSave={(text) => actions.askAgain(answer, text)}
      onDone={onDone}
    />
  ) : (
    <EditText
      label={t`The answer, edited`}
      text={answer.ending?.text ?? ""}
      button={t`Use this instead`}
      onSave={(text) => actions.rewrite(answer, text)}
      onDone={onDone}
    />
  );
}
