import "./whiteboard.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { bookApi, type Count, type Note } from "../api/book";
import { WholeField } from "../dials/NumberField";
import { inWords } from "../language/sentences";
import { EditText } from "../shared/EditText";
import { count, plural } from "../shared/format";
import { LineForm } from "../shared/LineForm";
import { goTo, look } from "../state/looking";
import { useNextBook } from "../state/nextBook";
import { once } from "../state/once";
import { attempt } from "../state/problem";
import { useFeed, useModel, useShown } from "../state/server";
import { bookTable } from "../state/tables";
import { pathTo } from "../state/tree";
import { useBookSetup } from "../state/useBookSetup";

const NOTES_AT_FIRST = 50;

function standing(note: Note, book: Count | undefined, sending: boolean, fromClient: boolean): string {
  if (note.flagged) return t`Flagged: stays out of the book`;
  if (note.off || !sending) return t`Switched off`;
  if (fromClient) return t`Not in your client's book`;
  return book?.notes.includes(note.id) ? t`In the next book` : t`Left out: over the budget`;
}

function NoteCard({ note }: { note: Note }): ReactNode {
  const book = useNextBook((next) => next.count);
  const { setup } = useBookSetup();
  const fromClient = useNextBook((next) => next.fromClient);
  const [editing, setEditing] = useState(false);
  const change = (fields: Parameters<typeof bookApi.changeNote>[1]): Promise<unknown> =>
    once("change a note", () => attempt(bookApi.changeNote(note.id, fields)));
  const state = note.flagged ? "flagged" : book?.notes.includes(note.id) ? "in" : "out";

  return (
    <li className={`fact ${state}`}>
      {editing ? (
        <EditText
          label={t`The note`}
          text={note.text}
          button={t`Save`}
          onSave={(text) => change({ text })}
          onDone={() => setEditing(false)}
        />
      ) : (
        <p className="note-text" dir="auto">
          {note.text}
        </p>
      )}
      <p className="small" dir="auto">
        <b>{standing(note, book, setup.send_notes, fromClient)}.</b> {note.basis === "hand" && t`In your own words.`}
        {note.basis === "none" && inWords(note.evidence ?? "")}
        {note.basis === "question" &&
          (note.text === note.evidence ? t`Your own sentence, picked word for word.` : t`You said: “${note.evidence}”`)}
        {note.basis === "answer" && t`The model said: “${note.evidence}”`}
      </p>
      <div className="row">
        {note.flagged ? (
          <button onClick={() => void change({ text: note.text })}>{t`It is true: use it`}</button>
        ) : (
          <>
            <button aria-pressed={note.pinned} onClick={() => void change({ pinned: !note.pinned })}>{t`Pin`}</button>
            <button aria-pressed={note.off} onClick={() => void change({ off: !note.off })}>{t`Off`}</button>
          </>
        )}
        <button onClick={() => setEditing(true)}>{t`Edit`}</button>
        <button
          onClick={() => void once("delete a note", () => attempt(bookApi.deleteNote(note.id)))}
        >{t`Delete`}</button>
        {note.source !== null && (
          <button
            className="push"
            onClick={() => {
              goTo("chat");
              look({ wanted: note.source ?? undefined, tab: "notes" });
            }}
          >{t`Source`}</button>
        )}
      </div>
    </li>
  );
}

/** The notes on the chat that is on the wall, newest first. */
export function Whiteboard(): ReactNode {
  const model = useModel();
  const answers = useFeed((feed) => feed.answers);
  const last = useShown();
  const book = useNextBook((next) => next.count);
  const { setup, set } = useBookSetup();
  const all = useFeed((feed) => feed.notes);
  const fromClient = useNextBook((next) => next.fromClient);
  const [shown, setShown] = useState(NOTES_AT_FIRST);
  if (!model.chats) return <p className="waiting quiet">{t`A base model takes no notes: it only continues text.`}</p>;

  const onPath = new Set(pathTo(answers, last).map(({ id }) => id));
  const notes = [...all.values()].filter(({ source }) => source === null || onPath.has(source)).reverse();
  const used = book?.parts.find(({ kind, dropped }) => kind === "whiteboard" && !dropped)?.tokens ?? 0;
  const check = (label: string, name: "take_notes" | "send_notes"): ReactNode => (
    <label className="row">
      <input type="checkbox" checked={setup[name]} onChange={(event) => set({ [name]: event.target.checked })} />
      {label}
    </label>
  );

  return (
    <>
      <h2 className="notes-title">{t`Whiteboard`}</h2>
      <div className="row note-switches">
        {check(t`Take notes`, "take_notes")}
        {check(t`Put them in the book`, "send_notes")}
        <span className="push row">
          <span className="quiet">{t`${count(used)} of`}</span>
          <WholeField
            label={t`The notes' budget`}
            value={setup.notes_budget}
            min={0}
            max={bookTable().context.max}
            onChange={(budget) => set({ notes_budget: budget ?? bookTable().defaults.notes_budget })}
          />
          <span className="quiet">{t`tokens`}</span>
        </span>
      </div>
      {fromClient && <p className="small">{t`Your client makes its own book, so these notes are not in it.`}</p>}
      {book && !fromClient && !book.problem && book.notes_budget < setup.notes_budget && (
        <p className="small">{t`This context leaves them only ${plural(book.notes_budget, "token")}.`}</p>
      )}
      <ul className="notes scrolls">
        {notes.length === 0 && (
          <li className="waiting quiet">{t`The facts that you state are noted here. They stay in the book when the messages drop out.`}</li>
        )}
        {notes.slice(0, shown).map((note) => (
          <NoteCard key={note.id} note={note} />
        ))}
        {notes.length > shown && (
          <li>
            <button
              onClick={() => setShown(2 * shown)}
            >{t`Show more of the ${count(notes.length - shown)} older`}</button>
          </li>
        )}
      </ul>
      <LineForm label={t`Write a note yourself`} button={t`Add`} onSubmit={(text) => attempt(bookApi.addNote(text))} />
    </>
  );
}
