import "./library.css";

import { i18n } from "@lingui/core";
import { t } from "@lingui/core/macro";
import { type ReactNode, useState } from "react";

import { libraryApi, type Listing } from "../api/library";
import { fetchNow } from "../api/transport";
import type { DialTable } from "../api/types";
import { ImportOutcomes } from "../roleplay/ImportOutcomes";
import { importFiles } from "../roleplay/imports";
import { EditText } from "../shared/EditText";
import { FileButton } from "../shared/FileButton";
import { count, plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import { useDrop } from "../shared/useDrop";
import { answersIn } from "../state/feed";
import { useList } from "../state/lists";
import { goTo, useLooking } from "../state/looking";
import { once } from "../state/once";
import { otherQuestions } from "../state/tree";
import type { Attempts } from "../state/useAttempt";
import { useDetail } from "../state/useDetail";
import { StoredReader } from "./StoredReader";

const LISTED_AT_FIRST = 50;
const when = new Intl.DateTimeFormat(i18n.locale === "en" ? undefined : i18n.locale, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** A handout holds the shown chat. Questions off that path may have been edited away on purpose, so the user says. */
async function exportHtml(title: string, conversation: number): Promise<void> {
  const outline = await fetchNow(libraryApi.outline(conversation));
  const answers = answersIn(outline);
  const others = otherQuestions(answers, answers.get(outline.shown ?? -1));
  const listed = others.map(({ question }) => `“${question}”`).join("\n");
  const wanted =
    listed && confirm(`${t`These were also asked, off the chat's path. Add them to the page?`}\n\n${listed}`);
  await libraryApi.exportHtml(title, conversation, { also: wanted ? others.map(({ id }) => id) : [] });
}

interface RowProps {
  listing: Listing;
  isOpen: boolean;
  attempt: Attempts["attempt"];
  onOpen: (() => void) | undefined;
}

function Row({ listing, isOpen, attempt, onOpen }: RowProps): ReactNode {
  const { id, title, changed_ms, answers, findings, match } = listing;
  const [renaming, setRenaming] = useState(false);
  const other = (name: string, act: () => unknown): ReactNode => (
    <button className="plain" onClick={() => void once(`${name} ${id}`, () => Promise.resolve(act()))}>
      {name}
    </button>
  );
  return (
    <li className="listing">
      <div>
        {renaming ? (
          <EditText
            label={t`Title`}
            text={title}
            button={t`Rename`}
            onSave={(text) => attempt(libraryApi.rename(id, text))}
            onDone={() => setRenaming(false)}
          />
        ) : (
          <h3 dir="auto">{title}</h3>
        )}
        <p className="small">
          {when.format(changed_ms)} · {plural(answers, "answer")}
          {isOpen && t` · on the wall now`}
        </p>
        {match && <p dir="auto">{match.text}</p>}
      </div>
      <div className="row listing-more">
        {other(t`Rename`, () => setRenaming(true))}
        {other(t`Export JSON`, () => attempt(libraryApi.exportJson(title, id)))}
        {answers > 0 && other(t`Export HTML`, () => attempt(exportHtml(title, id)))}
        {answers > 0 && other(t`Export for SillyTavern`, () => attempt(libraryApi.exportChat(title, id)))}
        {other(t`Delete`, () => confirm(t`Delete “${title}” for good?`) && attempt(libraryApi.remove(id)))}
      </div>
      <div className="row">
        {findings > 0 && (
          <button onClick={() => goTo("report", String(id))}>{t`Report: ${plural(findings, "finding")}`}</button>
        )}
        {answers > 0 && (
          <button onClick={() => goTo("saved", match ? `${id}.${match.answer}` : String(id))}>{t`Replay`}</button>
        )}
        {onOpen && <button className="main" onClick={onOpen}>{t`Open`}</button>}
      </div>
    </li>
  );
}

interface Props {
  table: DialTable;
  /** The conversation that is on the wall. */
  current?: number | null;
  /** Unset while there is no model. */
  onOpen?: (conversation: number, answer: number | undefined) => void;
  /** Why a conversation could not be opened. */
  problem?: string | undefined;
}

/** The stored conversations. It needs no model. */
export function Library({ table, current, onOpen, problem }: Props): ReactNode {
  const [search, setSearch] = useDetail("search");
  const [shown, setShown] = useState(LISTED_AT_FIRST);
  const section = useLooking((looking) => (looking.view === "saved" ? looking.section : undefined));
  const { reply, error, attempt } = useList(libraryApi.search(search));
  const dragging = useDrop((files) => void importFiles(files));
  const conversations = reply?.conversations;

  // A replay's address is the conversation's id, and after a dot the answer that a search found.
  const [, replayed, found] = /^(\d+)(?:\.(\d+))?$/.exec(section ?? "") ?? [];
  if (replayed) {
    const start = found ? Number(found) : undefined;
    return <StoredReader key={section} conversation={Number(replayed)} start={start} table={table} />;
  }
  return (
    <main className={dragging ? "library dropping" : "library"}>
      <div className="row">
        <h2>{t`Saved conversations`}</h2>
        {(search || Boolean(conversations?.length)) && (
          <input
            type="search"
            aria-label={t`Search the conversations`}
            placeholder={t`Search titles and messages`}
            dir="auto"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        )}
        <FileButton onFile={(file) => importFiles([file])}>{t`Import a file`}</FileButton>
      </div>
      <Problem>{error ?? problem}</Problem>
      <div className="scrolls">
        <ImportOutcomes />
        <ul>
          {conversations?.length === 0 && (
            <li className="quiet">
              {search ? t`No conversation has that.` : t`Each conversation is saved here as it goes.`}
            </li>
          )}
          {conversations?.slice(0, shown).map((listing) => (
            <Row
              key={listing.id}
              listing={listing}
              isOpen={listing.id === current}
              attempt={attempt}
              onOpen={onOpen && (() => onOpen(listing.id, listing.match?.answer))}
            />
          ))}
          {conversations && conversations.length > shown && (
            <li>
              <button
                onClick={() => setShown(2 * shown)}
              >{t`Show more of the ${count(conversations.length - shown)} older`}</button>
            </li>
          )}
        </ul>
      </div>
    </main>
  );
}
