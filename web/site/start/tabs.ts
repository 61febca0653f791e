// One tab at a time runs the site. Web Locks would do this, but only on a secure page. A tab that is frozen and
// cannot answer loses nothing either, since keeper.ts lets only the newest one save.
import { until } from "../../state/until";
import { tellWorker, useWorker } from "../../api/worker";

type Word = "anyone?" | "here" | "leave" | "left";

const ANSWER_MS = 150;
const LEAVE_MS = 10_000;

function ask(base: string, question: Word, answer: Word, milliseconds: number): Promise<boolean> {
  const channel = new BroadcastChannel(base);
  channel.postMessage(question);
  return new Promise<boolean>((resolve) => {
    channel.onmessage = ({ data }) => data === answer && resolve(true);
    setTimeout(() => resolve(false), milliseconds);
  }).finally(() => channel.close());
}

export const isOpenElsewhere = (base: string): Promise<boolean> => ask(base, "anyone?", "here", ANSWER_MS);

/** Ends once the other tab has saved and stopped. */
export async function takeOver(base: string): Promise<void> {
  if (await isOpenElsewhere(base)) await ask(base, "leave", "left", LEAVE_MS);
}

export function serveOtherTabs(base: string): void {
  const channel = new BroadcastChannel(base);
  channel.onmessage = ({ data }: MessageEvent<Word>) => {
    if (data === "anyone?") channel.postMessage("here");
    if (data === "leave") tellWorker({ type: "leave" });
  };
  void until(useWorker, (state) => state.stopped).then(() => {
    channel.postMessage("left");
    channel.close();
  });
}
