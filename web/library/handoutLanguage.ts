// An exported page is one file, so it holds the few words that it needs in every language.
import type { Catalog } from "../language/catalog";
import { bestLanguage, speak } from "../language/speak";

/** scripts/embedded-files.ts puts this in front of the script. */
declare const CATALOGS: Record<string, Catalog>;

const language = bestLanguage(navigator.languages, ["en", ...Object.keys(CATALOGS)]);
document.documentElement.lang = language;
speak(language, CATALOGS[language]);
