// Takes the page's words to the files in languages/, and those files into the page.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import type { ExtractorType } from "@lingui/conf";
import { formatter } from "@lingui/format-po";
import { generateMessageId } from "@lingui/message-utils/generateMessageId";
import { transform } from "@lingui/native-tools";
import type { Plugin } from "vite";

import type { Catalog } from "../web/language/catalog.ts";

const LESSONS_WORDS = ["title", "about", "asked_as", "say", "notes", "larger", "predict", "explain", "then", "else"];
const PROMPTS = ["ask", "system"];
const LONGEST_IN_A_HANDOUT = 70;

function textsIn(lesson: string, fields: string[]): string[] {
  const texts: string[] = [];
  JSON.parse(lesson, (name, value: unknown) => {
    if (fields.includes(name)) texts.push(...[value as string | string[]].flat().filter(Boolean));
    return value;
  });
  return texts;
}

/** Finds the English that reaches the page as data: the server's sentences, and the lessons. */
export const sentenceExtractor: ExtractorType = {
  match: (file) => file.endsWith(".json"),
  extract(file, text, onMessage) {
    const add = (context: string, message: string, comment?: string): void =>
      onMessage({
        id: generateMessageId(message, context) as string,
        message,
        context,
        origin: [file, 1],
        ...(comment && { comment }),
      });
    if (file.endsWith("sentences.json")) {
      for (const [code, message] of Object.entries(JSON.parse(text) as Record<string, string>))
        add("server", message, code);
    } else {
      for (const message of textsIn(text, LESSONS_WORDS)) add("lesson", message);
      for (const message of textsIn(text, PROMPTS)) add("prompt", message);
    }
  },
};

/** What a language's file lacks stays English. */
export async function catalogIn(po: string): Promise<Catalog> {
  const entries = await formatter().parse(po, { locale: undefined, sourceLocale: "en", filename: "" });
  const catalog: Catalog = { page: {}, sentences: [], prompts: {} };
  for (const [id, { context, message = "", translation, comments = [] }] of Object.entries(entries)) {
    if (!translation) continue;
    if (context === "prompt") catalog.prompts[message] = translation;
    else if (context === "server" || context === "lesson") catalog.sentences.push([message, translation, ...comments]);
    else catalog.page[id] = translation;
  }
  return catalog;
}

/** Every language's words for one small script: its own, and the server's short ones, such as the dials' names. */
export async function catalogsFor(script: string, folder: string): Promise<Record<string, Catalog>> {
  const catalogs: Record<string, Catalog> = {};
  for (const file of readdirSync(folder).filter((name) => name.endsWith(".po"))) {
    const { page, sentences } = await catalogIn(readFileSync(join(folder, file), "utf8"));
    catalogs[basename(file, ".po")] = {
      page: Object.fromEntries(Object.entries(page).filter(([id]) => script.includes(id))),
      sentences: sentences.flatMap(([english, translated, code]) =>
        code && english.length <= LONGEST_IN_A_HANDOUT ? [[english, translated]] : [],
      ),
      prompts: {},
    };
  }
  return catalogs;
}

/** Expands Lingui's macros, and makes a module of each .po file. */
export const languages: Plugin = {
  name: "languages",
  enforce: "pre",
  async transform(code, file) {
    if (file.endsWith(".po"))
      return { code: `export default ${JSON.stringify(await catalogIn(code))}`, moduleType: "js" };
    if (!/from "@lingui\/\w+\/macro"/.test(code)) return null;
    return (await transform(code, file, { macro: { descriptorFields: "message" }, sourceMaps: "inline" })).code;
  },
};
