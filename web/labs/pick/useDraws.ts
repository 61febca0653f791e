import { type AnswerKey, type Draws, labApi, type Passage } from "../../api/labs";
import { fetchNow } from "../../api/transport";
import type { Dials } from "../../api/types";
import { type LatestReply, NOTHING, useReply } from "../../state/useReply";

/** A lab keeps the seed of its dice, so that a link or a lesson's step shows the same rolls. */
export const UNROLLED = -1;

/** "Sample 200 times" under each setting. A moved dial rolls the same dice again. */
export function useDraws(
  passage: Passage,
  settings: Dials[],
  key: AnswerKey,
  seed: number,
): Omit<LatestReply<unknown, Draws[]>, "answered"> {
  const { reply, error, waiting } = useReply({ passage, settings, key, seed }, () =>
    seed === UNROLLED
      ? NOTHING
      : {
          queryKey: ["draws"],
          queryFn: () => Promise.all(settings.map((dials) => fetchNow(labApi.draw(passage, dials, seed, key)))),
        },
  );
  return { reply: waiting ? undefined : reply, error, waiting };
}
