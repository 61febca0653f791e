import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

/** The build fills this in from .browserslistrc. */
declare const OLDEST_BROWSERS: string;

/** Each browser got popovers in just the version that the page needs for other reasons too. */
export const isTooOld = (): boolean => !("popover" in HTMLElement.prototype);

export function TooOld(): ReactNode {
  return (
    <p role="alert">{t`This browser is too old for See It Think. Update it, or use ${OLDEST_BROWSERS} or later.`}</p>
  );
}
