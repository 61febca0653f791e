import { t } from "@lingui/core/macro";
import { group } from "d3-array";
import { type ReactNode, useState } from "react";

import { CALCULATOR } from "../answer/calculator";
import type { Count, CountedPart, PartDefinition, PartKind } from "../api/book";
import { WholeField } from "../dials/NumberField";
import { count } from "../shared/format";
import { Term } from "../shared/Term";
import { look } from "../state/looking";
import { setDraft, useNextBook } from "../state/nextBook";
import { useModel } from "../state/server";
import { bookTable } from "../state/tables";
import { useBookSetup } from "../state/useBookSetup";
import { History } from "./History";

const BASE_MODEL_PARTS = new Set<PartKind>(["message", "template"]);

function Marks({ definition }: { definition: PartDefinition }): ReactNode {
  const { part, setPart } = useBookSetup();
  const { kind, label, optional, movable } = definition;
  const { permanent, late } = part(kind);
  return (
    <span className="push row">
      {movable && (
        <select
          aria-label={t`${label}: place`}
          title={t`A part that changes often belongs late, where it leaves the cached history alone`}
          value={String(late)}
          onChange={(event) => setPart(kind, { late: event.target.value === "true" })}
        >
          <option value="false">{t`at the start`}</option>
          <option value="true">{t`late`}</option>
        </select>
      )}
      {optional ? (
        <select
          aria-label={t`${label}: permanent or temporary`}
          value={String(permanent)}
          onChange={(event) => setPart(kind, { permanent: event.target.value === "true" })}
        >
          <option value="true">{t`permanent`}</option>
          <option value="false">{t`temporary`}</option>
        </select>
      ) : (
        <span className="small">{permanent ? t`permanent` : t`temporary`}</span>
      )}
    </span>
  );
}

function Body({
  definition,
  parts,
  book,
}: {
  definition: PartDefinition;
  parts: CountedPart[];
  book?: Count | undefined;
}): ReactNode {
  const draft = useNextBook((next) => next.draft);
  const { part, setPart } = useBookSetup();
  const { kind, label, means } = definition;
  if (kind === "history") return book && <History messages={parts} book={book} />;
  if (kind === "template") return <p className="small">{`${means} ${t`They stand all through the book.`}`}</p>;
  if (kind === "whiteboard") {
    return (
      <button className="bare part-text" title={t`Edit the notes`} dir={t`auto`} onClick={() => look({ tab: "notes" })}>
        {parts[0]?.text ?? <span className="small">{t`No note is in the book.`}</span>}
      </button>
    );
  }
  const box = (
    <textarea
      aria-label={label}
      placeholder={means}
      dir={t`auto`}
      rows={1}
      value={kind === "message" ? draft : part(kind).text}
      onChange={({ target: { value } }) => (kind === "message" ? setDraft(value) : setPart(kind, { text: value }))}
    />
  );
  if (kind !== "tools") return box;
  return (
    <>
      {box}
      {!part(kind).text && (
        <button onClick={() => setPart(kind, { text: JSON.stringify([CALCULATOR]) })}>{t`Offer the calculator`}</button>
      )}
    </>
  );
}

function AnswerRoom({ book }: { book: Count | undefined }): ReactNode {
  const { setup, set } = useBookSetup();
  return (
    <li className="part" data-kind="room">
      <div className="row part-head">
        <b className="tokens">{book && count(book.answer_room)}</b>
        <Term
          means={t`Tokens that the book leaves free. Unless you set it, this is the length limit, up to a quarter of the context.`}
        >{t`Room kept for the answer`}</Term>
        <span className="push" />
        <WholeField
          label={t`Room kept for the answer`}
          placeholder={t`auto`}
          value={setup.answer_room}
          min={1}
          max={bookTable().context.max}
          onChange={(answer_room) => set({ answer_room })}
        />
      </div>
    </li>
  );
}

/** Each part with its count, in the order in which they are sent. Empty ones wait behind a button. */
export function Parts({ book }: { book: Count | undefined }): ReactNode {
  const model = useModel();
  const { part } = useBookSetup();
  const [opened, setOpened] = useState<PartKind[]>([]);
  const counted = group(book?.parts.filter(({ label }) => !label) ?? [], ({ kind }) => kind);
  const place = ({ kind }: PartDefinition): number => (kind === "template" ? 2 : Number(part(kind).late));
  const rank = (definition: PartDefinition): number =>
    2 * place(definition) + Number(!definition.movable && definition.kind !== "system");
  const all = bookTable()
    .parts.filter(({ kind }) => model.chats || BASE_MODEL_PARTS.has(kind))
    .toSorted((a, b) => rank(a) - rank(b));
  const isShown = ({ kind, written }: PartDefinition): boolean =>
    !written || part(kind).text !== "" || opened.includes(kind);
  const open = (kind: PartKind): void => setOpened([...new Set([...opened, kind])]);

  return (
    <>
      <ol className="parts">
        {all.filter(isShown).map((definition) => {
          const { kind, label, means } = definition;
          const parts = counted.get(kind) ?? [];
          const dropped = parts[0]?.dropped === true;
          return (
            <li key={kind} className={dropped ? "part dropped" : "part"} data-kind={kind} onInput={() => open(kind)}>
              <div className="row part-head">
                <b className="tokens">
                  {count(parts.reduce((sum, part) => sum + (part.dropped ? 0 : part.tokens), 0))}
                </b>
                <Term means={means}>{label}</Term>
                {dropped && <mark>{t`dropped out: ${count(parts[0]?.tokens ?? 0)} tokens`}</mark>}
                {kind !== "history" && parts[0]?.next && <mark>{t`goes next`}</mark>}
                <Marks definition={definition} />
              </div>
              <Body definition={definition} parts={parts} book={book} />
            </li>
          );
        })}
        <AnswerRoom book={book} />
      </ol>
      <div className="row add-parts">
        {all.some((definition) => !isShown(definition)) && <span className="small">{t`Add`}</span>}
        {all
          .filter((definition) => !isShown(definition))
          .map(({ kind, label, means }) => (
            <button key={kind} title={means} onClick={() => open(kind)}>
              {label}
            </button>
          ))}
      </div>
    </>
  );
}
