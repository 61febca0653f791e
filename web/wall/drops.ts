// A dropped file goes where its name says that it belongs.
import { t } from "@lingui/core/macro";

import { addCases } from "../cases/actions";
import { importFiles } from "../roleplay/imports";
import { goTo } from "../state/looking";
import { setDraft } from "../state/nextBook";
import { attempt, tell } from "../state/problem";
import { currentModel } from "../state/server";
import { changeSetup, currentSetup, setupWritten } from "../state/setup";

const MOST_DOCUMENT_MIB = 1;

const isTable = ({ name }: File): boolean => /\.[ct]sv$/i.test(name);

/** A character card or a preset that was saved as text is no document. */
async function isDocument(file: File): Promise<boolean> {
  return /\.(txt|text|md|markdown)$/i.test(file.name) && !/^\s*\{\s*"/.test(await file.slice(0, 64).text());
}

async function textIn(file: File): Promise<string> {
  if (file.size > MOST_DOCUMENT_MIB << 20)
    throw new Error(t`${file.name} is larger than the limit of ${MOST_DOCUMENT_MIB} MiB.`);
  const text = await file.text();
  if (/[\0\uFFFD]/.test(text))
    throw new Error(t`${file.name} is not text in UTF-8. Save it as that, and drop it again.`);
  if (!text.trim()) throw new Error(t`${file.name} is empty.`);
  return text.replaceAll(/\r\n?/g, "\n").trim();
}

async function addDocument(file: File): Promise<void> {
  const text = await textIn(file);
  // Without a template the question is the whole book.
  if (!currentModel().chats || currentSetup().raw) return setDraft(text);
  const { book } = currentSetup();
  const { documents } = book.parts;
  const joined = documents.text.includes(text) ? documents.text : [documents.text, text].filter(Boolean).join("\n\n");
  changeSetup({ book: { ...book, parts: { ...book.parts, documents: { ...documents, text: joined } } } });
  await setupWritten();
  goTo("book");
  tell(t`${file.name} is now in the book, under Documents.`);
}

export async function takeDropped(files: File[]): Promise<void> {
  const others: File[] = [];
  for (const file of files) {
    if (isTable(file)) await addCases(file, file.name).then(() => goTo("cases"));
    else if (await isDocument(file)) await attempt(addDocument(file));
    else others.push(file);
  }
  await importFiles(others);
}
