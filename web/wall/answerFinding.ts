// What the panel's finding is about, and what it takes to get it again.
import { t } from "@lingui/core/macro";

import { bookApi } from "../api/book";
import { api } from "../api/client";
import { fetchNow } from "../api/transport";
import { describeAnswer } from "../dials/describe";
import type { Described } from "../findings/described";
import { publicName, rerunOn } from "../findings/source";
import { QUESTIONS } from "../inspector/tabs";
import { DETAILS } from "../state/details";
import { partLabel } from "../state/edits";
import { canRunAgain } from "../state/feed";
import { questionFields } from "../state/links";
import { useLooking } from "../state/looking";
import { currentModel } from "../state/server";
import { dialTable } from "../state/tables";
import type { Target } from "../state/useFocus";
import { questionOf } from "./QuestionLink";

function editsBeingTried(): string[] {
  const { off = [], steer = [] } = DETAILS.trying.read(useLooking.getState().details.trying ?? "") ?? {};
  const edits = [
    ...off.map((part) => t`${partLabel(part)} off`),
    ...steer.map(({ vector, strength }) => `${vector} × ${strength}`),
  ];
  return edits.length > 0 ? [t`Tried: ${edits.join(", ")}`] : [];
}

/** A report holds the answer's text too, since a seed's answer can differ between machines. */
async function linkOf({ of }: Target): Promise<string> {
  const question = await questionOf(of);
  const fields = questionFields({ ...question, model: publicName(question.model ?? ""), answer: of.ending?.text });
  return String(new URLSearchParams(fields));
}

export async function describeToken(target: Target): Promise<Described> {
  const { of, position, token } = target;
  const { tab } = useLooking.getState();
  const named = { ...of, model: { ...of.model, name: publicName(of.model.name) } };
  const described = {
    title: QUESTIONS.flatMap(({ ways }) => ways).find(([way]) => way === tab)?.[1] ?? "",
    // A client's raw prompt is its whole book.
    subject: of.origin?.from === "client" ? "" : of.question,
    caption: [describeAnswer(named, dialTable(), true), ...editsBeingTried()].join(" · "),
  };
  if (!token.p || !canRunAgain(of, currentModel())) return described;
  const [whole, book] = await Promise.all([fetchNow(api.answer(of.id)), fetchNow(bookApi.sent(of.id, false))]);
  const tokens = of.tokens.slice(0, position + 1);
  const rerun = {
    ...rerunOn(of.model),
    // The figure can be checked even if no link can hold the book.
    link: await linkOf(target).catch(() => ""),
    ids: [...whole.prompt_ids, ...tokens.map(({ id }) => id)],
    text: book.prompt + tokens.map(({ adds, text }) => adds || text).join(""),
    off: of.model.edits?.off ?? [],
    steer: (of.model.edits?.steer ?? []).map(({ vector, strength }) => ({ vector, strength })),
  };
  return { ...described, figures: [Math.log(token.p)], rerun };
}
