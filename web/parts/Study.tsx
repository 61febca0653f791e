import "../why/why.css";
import "./parts.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import type { Selected } from "../api/why";
import { Term } from "../shared/Term";
import type { Target } from "../state/useFocus";
import { useWithRival } from "../why/Rival";
import { select } from "../why/selection";

const LIMITS = t`These runs show what this one answer depends on, not what a part is for or how the model reasons. Other parts can make up for one that is off, parts that matter only together look idle, and a part that is off leaves the model in a state that it never met in training.`;

/** The word that holds the target, and its rival. */
export const useStudied = (target: Target): Selected => useWithRival(select(target, "word"));

export const Limits = (): ReactNode => <Term means={LIMITS}>{t`What this cannot show`}</Term>;

export function Study({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="study scrolls" tabIndex={0} role="group" aria-label={label}>
      {children}
    </div>
  );
}

export const Quoted = ({ text }: { text: string }): ReactNode => <q dir="auto">{text.trim() || text}</q>;
