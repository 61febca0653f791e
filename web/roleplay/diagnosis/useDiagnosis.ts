import { create } from "zustand";

import { messageOf } from "../../api/client";
import { type Diagnosis, roleplayApi } from "../../api/roleplay";
import type { Dials } from "../../api/types";
import { useComparison } from "../../compare/useComparison";
import * as actions from "../../state/actions";
import { goTo, look } from "../../state/looking";
import { useFeed, useShown } from "../../state/server";
import { changeSetup, currentSetup } from "../../state/setup";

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

// It is kept outside the view, so that a look at the evidence does not lose the result.
const useKept = create<{ kept?: Diagnosing["result"] & { since: number }; busy: boolean; error?: string | undefined }>(
  () => ({ busy: false }),
);

export function useDiagnosis(): Diagnosing {
  const comparison = useComparison();
  const since = useFeed((feed) => feed.since);
  const last = useShown();
  const { kept, busy, error } = useKept();

  return {
    result: kept?.since === since ? kept : undefined,
    busy,
    error,
    run(other) {
      if (!last) return;
      // An imported chat does not say which dials wrote it.
      const first =
        last.origin?.from === "sillytavern"
          ? { title: "Under your dials now", dials: currentSetup().dials }
          : { title: "As it was written", dials: null };
      const settings = other ? [first, other] : [first];
      useKept.setState({ busy: true, error: undefined });
      roleplayApi.diagnose(last.id, { settings: settings.map(({ dials }) => dials), use_setup: true }).then(
        (diagnosis) => useKept.setState({ kept: { diagnosis, settings, of: last.id, since }, busy: false }),
        (failure: unknown) => useKept.setState({ error: messageOf(failure), busy: false }),
      );
    },
    showEvidence(id, position) {
      void actions.show(kept?.of ?? id, true);
      goTo("chat");
      if (position !== null) changeSetup({ reading: false });
      look({
        wanted: id,
        whatIf: false,
        ...(position !== null && { pinned: { answer: id, position }, tab: "funnel" }),
      });
    },
    compare(before, after) {
      if (last) void comparison.askBeside(last, [before, after]).then((asked) => asked && goTo("compare"));
    },
  };
}
