import { t } from "@lingui/core/macro";
import { create } from "zustand";

import { type CaseRow, casesApi, type CaseTable, type CaseVersion } from "../api/cases";
import { api } from "../api/client";
import { messageOf } from "../api/messageOf";
import { fetchNow } from "../api/transport";
import { plural } from "../shared/format";
import * as actions from "../state/actions";
import { START } from "../state/address";
import type { Answer } from "../state/feed";
import { loadModel } from "../state/loadModel";
import { goTo, openAddress } from "../state/looking";
import { once } from "../state/once";
import { currentModel, untilFeed } from "../state/server";
import { currentSetup } from "../state/setup";

/** What came of the user's last act on the table. */
export const useOutcome = create<{ notes: string[]; error?: string | undefined }>(() => ({ notes: [] }));

/** Does something to the table, and gives undefined if it was refused. `act` may give notes for the user. */
export function onTable(name: string, act: () => Promise<unknown>): Promise<true | undefined> {
  return once(name, async () => {
    try {
      const notes = await act();
      useOutcome.setState({ notes: Array.isArray(notes) ? (notes as string[]) : [], error: undefined });
      return true as const;
    } catch (refusal) {
      useOutcome.setState({ notes: [], error: messageOf(refusal) });
      return undefined;
    }
  });
}

/** A table's first version is the wall as it is set up now. */
async function giveItAVersion(): Promise<void> {
  if ((await fetchNow(casesApi.table())).versions.length > 0) return;
  const { system, edits } = currentSetup();
  await casesApi.addVersion({ system: currentModel().chats ? system : null, edits });
}

export function addCases(source: Blob, name?: string): Promise<true | undefined> {
  return onTable(`add the cases of ${name}`, async () => {
    const { added, notes } = await casesApi.add(source, name);
    await giveItAVersion();
    return [added > 0 ? t`Added ${plural(added, "case")}.` : t`No case is new.`, ...notes];
  });
}

export function addAnswer({ question, ending }: Answer): void {
  void onTable("add the answer", async () => {
    await casesApi.change({ cases: [{ text: question, expected: ending?.text.trim() ?? null }] });
    await giveItAVersion();
  }).then(() => goTo("cases"));
}

async function switchToModelOf({ model, precision }: CaseVersion): Promise<void> {
  const isIt = (now: { source: string; precision: string }): boolean =>
    now.source === model && (precision === null || precision === "stored" || now.precision === precision);
  if (isIt(currentModel())) return;
  await loadModel(model, precision);
  await untilFeed(({ status }) => status.state === "ready" && isIt(status.model));
}

/** Writes a cell's answer again in a new conversation, and asks why it came rather than the expected one. */
export function openCell(table: CaseTable, row: CaseRow, version: CaseVersion): void {
  void onTable("open a cell", async () => {
    await switchToModelOf(version);
    if (!(await actions.clear())) return;
    const system = row.system ?? version.system;
    const { id } = await api.ask({
      question: currentModel().chats ? row.text : row.text.replace(/ +$/, ""),
      system: system === "" ? null : system,
      dials: { max_tokens: table.max_tokens },
      edits: version.edits,
    });
    const written = (await untilFeed(({ answers }) => answers.get(id)?.ending)).answers.get(id)?.ending?.text;
    const hasRival = table.match !== "regex" && row.expected !== null && row.expected.trim() !== written?.trim();
    openAddress({
      ...START,
      view: "chat",
      tab: "without",
      pinned: { answer: id, position: 0 },
      details: { reach: "answer", ...(hasRival && { rival: JSON.stringify(row.expected) }) },
    });
  });
}
