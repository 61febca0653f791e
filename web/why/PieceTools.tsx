import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { type ReactNode, useState } from "react";

import type { WhyPiece } from "../api/why";
import { EditText } from "../shared/EditText";
import { standingText } from "../shared/format";

interface Props {
  piece: WhyPiece;
  edit: string | undefined;
  onEdit: (text: string | undefined) => void;
  /** Unset if the piece has no words to open. */
  onOpen: (() => void) | undefined;
}

/** What can be done with the chosen piece. */
export function PieceTools({ piece, edit, onEdit, onOpen }: Props): ReactNode {
  const [rewording, setRewording] = useState(false);
  if (rewording) {
    return (
      <EditText
        label={t`Its new wording`}
        text={edit || piece.text}
        button={t`Try it`}
        onSave={(text) => {
          onEdit(text === piece.text ? undefined : text);
          return Promise.resolve(true);
        }}
        onDone={() => setRewording(false)}
      />
    );
  }
  return (
    <div className="row">
      <span>
        <Trans>
          With it alone: <b>{standingText(piece.logprob_alone, piece.lead_alone)}</b>
        </Trans>
      </span>
      <span className="push" />
      {onOpen && <button onClick={onOpen}>{t`Its words`}</button>}
      <button onClick={() => setRewording(true)}>{t`Reword`}</button>
      {edit === undefined && <button onClick={() => onEdit("")}>{t`Strike out`}</button>}
    </div>
  );
}
