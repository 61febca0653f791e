import { i18n } from "@lingui/core";
import { type CompiledMessage, compileMessage } from "@lingui/message-utils/compileMessage";

import type { Catalog } from "./catalog";
import { learnSentences } from "./sentences";

// The wall draws the same few messages at every token.
const compiled = new Map<string, CompiledMessage>();
i18n.setMessagesCompiler((message) => {
  const tokens = compiled.get(message) ?? compileMessage(message);
  compiled.set(message, tokens);
  return tokens;
});

/** English needs no catalog. */
export function speak(locale: string, catalog?: Catalog): void {
  i18n.loadAndActivate({ locale, messages: catalog?.page ?? {} });
  learnSentences(catalog);
}

function writtenForm(tag: string): string {
  const { language, script } = new Intl.Locale(tag).maximize();
  return `${language} ${script}`;
}

/** The first wanted language that is on offer. "es-MX" finds "es", but "zh-TW" does not find "zh-Hans". */
export function bestLanguage(wanted: readonly string[], offered: string[]): string {
  // Some systems name their language in a form that Intl refuses, such as "en-US@posix".
  for (const tag of wanted.flatMap((tag) => /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2}\b)?/.exec(tag)?.[0] ?? [])) {
    const found = offered.find((own) => own === tag) ?? offered.find((own) => writtenForm(own) === writtenForm(tag));
    if (found) return found;
  }
  return "en";
}
