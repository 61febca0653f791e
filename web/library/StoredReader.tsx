import { t } from "@lingui/core/macro";
import { type ReactNode, useMemo, useState } from "react";

import { libraryApi } from "../api/library";
import type { DialTable } from "../api/types";
import { Problem } from "../shared/Problem";
import { type Answers, answersIn, fillIn } from "../state/feed";
import { useList } from "../state/lists";
import { goTo, look, useLooking } from "../state/looking";
import { useAttempt } from "../state/useAttempt";
import { Reader } from "./Reader";

interface Props {
  conversation: number;
  /** The answer that a search found. */
  start: number | undefined;
  table: DialTable;
}

/** The reader, on a conversation from the library. */
export function StoredReader({ conversation, start, table }: Props): ReactNode {
  const { reply, error: unread } = useList(libraryApi.outline(conversation));
  const outline = unread ? undefined : reply;
  const pinned = useLooking((looking) => looking.pinned);
  const outlines = useMemo((): Answers => (outline ? answersIn(outline) : new Map()), [outline]);
  const [filled, setFilled] = useState<Answers>();
  const { attempt, error } = useAttempt();
  const fill = (id: number): void =>
    void attempt(
      libraryApi.answer(conversation, id).then((whole) => setFilled((before) => fillIn(before ?? outlines, whole))),
    );
  const exportAlone = (answer: number): void =>
    void attempt(libraryApi.exportHtml(outline?.title ?? "", conversation, { answer, alone: true }));

  return (
    <Reader
      key={outlines.size}
      answers={(outline && filled) ?? outlines}
      pin={{ pinned, onPin: (place) => look({ pinned: place }) }}
      table={table}
      fill={fill}
      end={outline?.shown ?? undefined}
      start={start}
      extra={({ id }) => <button className="plain" onClick={() => exportAlone(id)}>{t`Export as HTML`}</button>}
    >
      <button onClick={() => goTo("saved")}>{t`‹ Saved`}</button>
      <h2 dir="auto">{outline?.title}</h2>
      <Problem>{unread ?? error}</Problem>
    </Reader>
  );
}
