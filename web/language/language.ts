// The page's language. It is set once, before the rest of the page loads, so any module may hold words.
import { keep, recall } from "../device/storage";
import type { Catalog } from "./catalog";
import { bestLanguage, speak } from "./speak";

const CHOICE = "language";
const FILES = import.meta.glob<Catalog>("../../languages/*.po", { import: "default" });
const CATALOGS = new Map(Object.entries(FILES).map(([file, load]) => [file.replace(/^.*\/|\.po$/g, ""), load]));

export const LANGUAGES = ["en", ...CATALOGS.keys()];

/** If the language's file cannot be fetched, the page is in English. */
export async function startLanguage(): Promise<void> {
  const wanted = bestLanguage([recall("localStorage", CHOICE), ...navigator.languages], LANGUAGES);
  const catalog = await CATALOGS.get(wanted)?.().catch(() => undefined);
  document.documentElement.lang = catalog ? wanted : "en";
  speak(document.documentElement.lang, catalog);
}

export function switchLanguage(language: string): void {
  keep("localStorage", CHOICE, language);
  location.reload();
}
