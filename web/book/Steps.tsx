import "./steps.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { bookApi } from "../api/book";
import { inWords } from "../language/sentences";
import { count, plural } from "../shared/format";
import { once } from "../state/once";
import { Term } from "../shared/Term";
import { look } from "../state/looking";
import { useNextBook } from "../state/nextBook";
import { attempt } from "../state/problem";
import { useFeed, useModel, useShown } from "../state/server";
import { useSetup } from "../state/setup";

interface StepProps {
  name: string;
  means: string;
  now?: boolean | undefined;
  children: ReactNode;
}

function Step({ name, means, now = false, children }: StepProps): ReactNode {
  return (
    <li aria-current={now ? "step" : undefined} data-step={name}>
      <Term means={means}>{name}</Term>
      <span className="step-figure">{children}</span>
    </li>
  );
}

function NotesTaken(): ReactNode {
  const model = useModel();
  const book = useSetup((setup) => setup.book);
  const all = useFeed((feed) => feed.notes);
  const answer = useShown();
  const trip = answer?.note_trip;
  if (!model.chats) return t`none: a base model`;
  if (answer?.origin?.from === "client") return t`none: a client's`;
  if (!answer?.ending) return book.take_notes ? "–" : t`off`;
  if (answer.noting) return t`noting…`;
  const notes = [...all.values()].filter(({ source }) => source === answer.id);
  const flagged = notes.filter((note) => note.flagged).length;
  const taken =
    notes.length === 0
      ? t`nothing new`
      : flagged
        ? t`${notes.length - flagged}, and ${flagged} flagged`
        : plural(notes.length, "note");
  return trip && !trip.error ? (
    <button className="bare link" onClick={() => look({ tab: "notes" })}>
      {taken}
    </button>
  ) : (
    <button
      className="bare link"
      title={trip?.error ? inWords(trip.error) : undefined}
      onClick={() => void once("take notes", () => attempt(bookApi.takeNotes(answer.id)))}
    >
      {trip ? t`failed: try again` : t`take them now`}
    </button>
  );
}

/** One Ask in its four steps. */
export function Steps(): ReactNode {
  const model = useModel();
  const about = model.engine.own_tokens ? "" : "≈";
  const book = useNextBook((next) => next.count);
  const planning = useNextBook((next) => next.planning);
  const fromClient = useNextBook((next) => next.fromClient);
  const answer = useShown();
  const writing = answer && !answer.ending;
  const next = book && (
    <span className={book.problem ? "problem" : undefined}>
      {book.problem ? t`${count(-book.free)} too many` : about + t`${count(book.tokens)} of ${count(book.context)}`}
      {planning && ` (${t`plan`})`}
    </span>
  );

  return (
    <div className="steps">
      <ol aria-label={t`The steps of one Ask`}>
        <Step
          name={t`Count`}
          means={t`Does the book fit the context? If not, the oldest messages drop out.`}
          now={!answer || (writing && answer.length === 0)}
        >
          {answer?.origin?.from === "sillytavern"
            ? t`not known`
            : answer
              ? about + t`${count(answer.prompt_tokens)} of ${count(answer.context)}`
              : next}
        </Step>
        <Step
          name={t`Answer`}
          means={t`The first trip: the model reads the book and writes.`}
          now={writing && answer.length > 0}
        >
          {answer?.origin?.from === "sillytavern" ? t`imported` : answer ? plural(answer.length, "token") : "–"}
        </Step>
        <Step
          name={t`Take notes`}
          means={t`The second trip: the model is asked for the facts that you stated, and your own sentences go on the whiteboard.`}
          now={answer?.noting}
        >
          <NotesTaken />
        </Step>
        <Step
          name={t`Count again`}
          means={t`The next book: with this exchange, its notes, and what you are typing.`}
          now={answer && !writing && !answer.noting}
        >
          {answer && !writing && !fromClient ? next : "–"}
        </Step>
      </ol>
    </div>
  );
}
