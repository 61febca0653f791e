import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { api } from "../api/client";
import { fetchNow } from "../api/transport";
import { LinkContents } from "../shared/LinkContents";
import { Popup } from "../shared/Popup";
import { Problem } from "../shared/Problem";
import { formatAddress } from "../state/address";
import { type Answer, canRunAgain } from "../state/feed";
import { linkTo, type Question, questionFields } from "../state/links";
import { dialsToRepeat, portableAddress, unusualDials, whatStaysBehind } from "../state/portable";
import { currentModel, useFeed } from "../state/server";
import { dialTable } from "../state/tables";
import { pathTo } from "../state/tree";
import { useReply } from "../state/useReply";
import { contentsOf } from "./linkInWords";

export async function questionOf(answer: Answer): Promise<Question> {
  const whole = await fetchNow(api.answer(answer.id));
  const behind = whatStaysBehind(whole);
  if (behind) throw new Error(t`A link cannot hold ${behind}. Export the conversation instead.`);
  const model = currentModel();
  if (!canRunAgain(answer, model))
    throw new Error(t`Switch to the model that wrote this answer, so that the link can name it.`);
  const path = pathTo(useFeed.getState().answers, answer);
  const after = path.slice(0, -1).map(({ question, ending }): [string, string] => [question, ending?.text ?? ""]);
  const address = portableAddress((id) => path.findIndex((earlier) => earlier.id === id) + 1);
  const system = whole.system ?? "";
  return {
    ask: whole.question,
    dials: unusualDials(dialsToRepeat(whole)),
    seed: whole.seed,
    system: whole.raw || system === (model.system_prompt ?? "") ? undefined : system,
    raw: whole.raw || undefined,
    thinking: whole.thinking || undefined,
    model: model.source,
    after: after.length > 0 ? after : undefined,
    open: address.pinned?.answer ? formatAddress(address) : undefined,
  };
}

export function QuestionLinkContents({ answer }: { answer: Answer }): ReactNode {
  const { reply, error } = useReply(answer.id, () => ({ queryKey: ["link"], queryFn: () => questionOf(answer) }));
  return reply ? (
    <LinkContents link={linkTo(questionFields(reply))} holds={contentsOf(reply, dialTable())} />
  ) : (
    <Problem>{error}</Problem>
  );
}

/** A link that asks an answer's question again, as it was asked. */
export function QuestionLink({ answer }: { answer: Answer }): ReactNode {
  return (
    !answer.fork && (
      <Popup name={t`Copy a link`}>
        <QuestionLinkContents answer={answer} />
      </Popup>
    )
  );
}
