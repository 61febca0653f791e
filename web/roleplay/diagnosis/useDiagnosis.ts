import { useState } from "react";

import { type Diagnosis, roleplayApi } from "../../api/roleplay";
import type { Dials } from "../../api/types";
import type { Comparison } from "../../compare/useComparison";
import { useWall } from "../../state/context";
import { latestBelow } from "../../state/tree";
import { useAttempt } from "../../state/useAttempt";
import { questionFor } from "../../state/useChoices";

export interface Setting {
  title: string;
  /** Null: those that the chat was written under. */
  dials: Dials | null;
}

export interface Diagnosing {
  result: { diagnosis: Diagnosis; settings: Setting[]; of: number } | undefined;
  busy: boolean;
  error: string | undefined;
  run: (other?: Setting) => void;
  /** Goes to the wall, and to that token's funnel if it is one of ours. */
  showEvidence: (answer: number, position: number | null) => void;
  /** Writes the last answer again under both, side by side. */
  compare: (before: Dials, after: Dials) => void;
}

/** It lives above the views, so that a look at the evidence does not lose the result. */
export function useDiagnosis(comparison: Comparison, show: (view: "chat" | "compare") => void): Diagnosing {
  const { feed, model, choices, choose, focus } = useWall();
  const { attempt, error } = useAttempt();
  const [kept, setKept] = useState<Diagnosing["result"] & { since: number }>();
  const [busy, setBusy] = useState(false);
  const { last } = focus;

  return {
    result: kept?.since === feed.since ? kept : undefined,
    busy,
    error,
    run(other) {
      if (!last) return;
      // An imported chat does not say which dials wrote it.
      const first =
        last.origin?.from === "sillytavern"
          ? { title: "Under your dials now", dials: choices.dials }
          : { title: "As it was written", dials: null };
      const settings = other ? [first, other] : [first];
      const { system, thinking, book } = questionFor("", null, choices, model);
      setBusy(true);
      void attempt(
        roleplayApi.diagnose(last.id, { settings: settings.map(({ dials }) => dials), system, thinking, book }),
      ).then((diagnosis) => {
        if (diagnosis) setKept({ diagnosis, settings, of: last.id, since: feed.since });
        setBusy(false);
      });
    },
    showEvidence(id, position) {
      const answer = feed.answers.get(kept?.of ?? id);
      if (!answer) return;
      show("chat");
      if (position !== null) choose({ reading: false });
      focus.look({
        shown: latestBelow(feed.answers, answer).id,
        wanted: id,
        whatIf: false,
        ...(position !== null && { pinned: { answer: id, position }, tab: "funnel" }),
      });
    },
    compare(before, after) {
      if (last) void comparison.askBeside(last, [before, after]).then((asked) => asked && show("compare"));
    },
  };
}
