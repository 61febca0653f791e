import "./library.css";

import { type ReactNode, useState } from "react";

import { libraryApi, type Listing } from "../api/library";
import type { DialTable } from "../api/types";
import { EditText } from "../shared/EditText";
import { FileButton } from "../shared/FileButton";
import { count, plural } from "../shared/format";
import { Problem } from "../shared/Problem";
import type { Attempts } from "../state/useAttempt";
import { useList } from "../state/useList";
import { StoredReader } from "./StoredReader";

const LISTED_AT_FIRST = 50;
const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface RowProps {
  listing: Listing;
  isOpen: boolean;
  attempt: Attempts["attempt"];
  onOpen: (() => void) | undefined;
  onReplay: () => void;
}

function Row({ listing, isOpen, attempt, onOpen, onReplay }: RowProps): ReactNode {
  const { id, title, changed_ms, answers, match } = listing;
  const [renaming, setRenaming] = useState(false);
  return (
    <li className="listing">
      <div>
        {renaming ? (
          <EditText
            label="Title"
            text={title}
            button="Rename"
            onSave={(text) => attempt(libraryApi.rename(id, text))}
            onDone={() => setRenaming(false)}
          />
        ) : (
          <h3 dir="auto">{title}</h3>
        )}
        <p className="small">
          {when.format(changed_ms)} · {plural(answers, "answer")}
          {isOpen && " · on the wall now"}
        </p>
        {match && <p dir="auto">{match.text}</p>}
      </div>
      <div className="row">
        {onOpen && (
          <button className="main" onClick={onOpen}>
            Open
          </button>
        )}
        <button disabled={answers === 0} onClick={onReplay}>
          Replay
        </button>
        <button onClick={() => setRenaming(true)}>Rename</button>
        <button onClick={() => void attempt(libraryApi.exportJson(title, id))}>Export JSON</button>
        <button disabled={answers === 0} onClick={() => void attempt(libraryApi.exportHtml(title, id))}>
          Export HTML
        </button>
        <button disabled={answers === 0} onClick={() => void attempt(libraryApi.exportChat(title, id))}>
          Export for SillyTavern
        </button>
        <button onClick={() => confirm(`Delete “${title}” for good?`) && void attempt(libraryApi.remove(id))}>
          Delete
        </button>
      </div>
    </li>
  );
}

interface Props {
  table: DialTable;
  /** The one that is on the wall. */
  current?: number | null;
  /** Unset while there is no model. */
  onOpen?: (conversation: number, answer: number | undefined) => void;
  /** A failure to open one. */
  problem?: string | undefined;
  children?: ReactNode;
}

/** The stored conversations. It needs no model. */
export function Library({ table, current, onOpen, problem, children }: Props): ReactNode {
  const [search, setSearch] = useState("");
  const [shown, setShown] = useState(LISTED_AT_FIRST);
  const [replaying, setReplaying] = useState<Listing>();
  const { reply, error, attempt } = useList(search, libraryApi.search);
  const conversations = reply?.conversations;

  if (replaying) return <StoredReader listing={replaying} table={table} onClose={() => setReplaying(undefined)} />;
  return (
    <main className="library">
      {children}
      <div className="row">
        <h2>Saved conversations</h2>
        <input
          type="search"
          aria-label="Search the conversations"
          placeholder="Search titles and messages"
          dir="auto"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <FileButton onFile={(file) => attempt(libraryApi.importFile(file))}>Import JSON</FileButton>
      </div>
      <Problem>{error ?? problem}</Problem>
      <ul className="scrolls">
        {conversations?.length === 0 && (
          <li className="quiet">
            {search ? "No conversation has that." : "Each conversation is saved here as it goes."}
          </li>
        )}
        {conversations?.slice(0, shown).map((listing) => (
          <Row
            key={listing.id}
            listing={listing}
            isOpen={listing.id === current}
            attempt={attempt}
            onOpen={onOpen && (() => onOpen(listing.id, listing.match?.answer))}
            onReplay={() => setReplaying(listing)}
          />
        ))}
        {conversations && conversations.length > shown && (
          <li>
            <button onClick={() => setShown(2 * shown)}>
              Show more of the {count(conversations.length - shown)} older
            </button>
          </li>
        )}
      </ul>
    </main>
  );
}
