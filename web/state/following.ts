import type { Answer } from "./feed";

/** Looking inside a token takes another pass, which would hold up an answer that is written at full speed. */
export const canBeFollowed = ({ ending, pace }: Answer): boolean =>
  ending !== undefined || pace.paused || pace.delay_ms > 0;
