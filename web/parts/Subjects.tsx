import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { insideApi } from "../api/inside";
import { Fold, useIsOpen } from "../shared/Fold";
import { percent } from "../shared/format";
import { Problem } from "../shared/Problem";
import { TextBox } from "../shared/TextBox";
import { partLabel } from "../state/edits";
import { useDetail } from "../state/useDetail";
import { NOTHING, useReply } from "../state/useReply";

// They say the same, so that only the language differs.
const FRENCH =
  "Ma sœur habite dans un petit village près de la mer. Chaque matin, elle achète du pain et lit le journal. Le soir, nous marchons sur la plage et nous regardons les bateaux qui rentrent au port.";
const ENGLISH =
  "My sister lives in a small village near the sea. Every morning, she buys bread and reads the newspaper. In the evening, we walk on the beach and watch the boats that come back to the harbour.";

/** Two texts' real routing, side by side. */
export function Subjects(): ReactNode {
  const isOpen = useIsOpen("subjects", false);
  const [[first = FRENCH, second = ENGLISH], setTexts] = useDetail("subjects");
  const { reply, error, waiting } = useReply({ first, second, isOpen }, () =>
    isOpen ? insideApi.contrast({ first, second }) : NOTHING,
  );
  return (
    <Fold name="subjects" className="subjects" title={t`Are experts subjects?`}>
      <p className="finding" aria-busy={waiting}>
        {reply && !error && (
          <Trans>
            The first text's own favourite, <b>{partLabel(reply.keenest)}</b>, takes{" "}
            <b>{percent(reply.share_of_first)}</b> of its tokens and <b>{percent(reply.share_of_second)}</b> of the
            second's. Yet <b>{percent(reply.shared)}</b> of its choices go to experts that the second text uses too.
          </Trans>
        )}
      </p>
      <Problem>{error}</Problem>
      <TextBox label={t`The first text`} value={first} onChange={(text) => setTexts([text, second])} />
      <TextBox label={t`The second text`} value={second} onChange={(text) => setTexts([first, text])} />
      <p className="small">{t`The favourite is found on the first half of each text, and measured on the other half. The best of hundreds of experts would look special even by chance.`}</p>
    </Fold>
  );
}
