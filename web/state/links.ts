// Links that bring something with them: "#ask=…&dials={…}&seed=7", or "#lesson=…" with a whole lesson file.
// All of it stands after the "#", so no host ever sees it.
import { t } from "@lingui/core/macro";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";

import { DIALS } from "./address";

const json = <Value>(shape: v.GenericSchema<unknown, Value>): v.GenericSchema<string, Value> =>
  v.pipe(v.string(), v.parseJson(), shape);

const QUESTION = v.object({
  ask: v.string(),
  /** Only the dials that are not as they start. */
  dials: v.optional(
    json(
      v.pipe(
        v.unknown(),
        v.check((dials) => !Array.isArray(dials)),
        DIALS,
      ),
    ),
  ),
  seed: v.optional(v.pipe(v.string(), v.digits(), v.transform(Number))),
  system: v.optional(v.string()),
  raw: v.optional(json(v.boolean())),
  thinking: v.optional(json(v.boolean())),
  model: v.optional(v.string()),
  /** The questions and answers before, word for word. */
  after: v.optional(json(v.array(v.tuple([v.string(), v.string()])))),
  /** The answer that it got, to be scored if the seed gives another here. */
  answer: v.optional(v.string()),
  /** The address to show afterwards. Its answers are numbered from 1, along the chat. */
  open: v.optional(v.string()),
});

export type Question = v.InferOutput<typeof QUESTION>;

export type Invitation = Question | { lesson: string; title: string } | { problem: string };

export const MOST_LESSON_BYTES = 1 << 20;

export const linkTo = (fields: Record<string, string>): string =>
  `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;

export function questionFields(question: Question): Record<string, string> {
  const given = Object.entries(question).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
}

export function lessonFields(file: string): Record<string, string> {
  const bytes = strToU8(file);
  if (bytes.length > MOST_LESSON_BYTES)
    throw new Error(t`A link holds a lesson of at most 1 MiB. Hand out its file instead.`);
  return {
    lesson: btoa(strFromU8(deflateSync(bytes), true))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", ""),
  };
}

function readLesson(packed: string): Invitation {
  const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
  const lesson = strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_LESSON_BYTES) }));
  const { title } = JSON.parse(lesson) as { title: unknown };
  if (typeof title !== "string") throw new TypeError("no title");
  return { lesson, title };
}

export function invitationIn(hash: string): Invitation | undefined {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  if (fields.has("lab")) return undefined;
  const [question, lesson] = [fields.get("ask"), fields.get("lesson")];
  try {
    return lesson ? readLesson(lesson) : question ? v.parse(QUESTION, Object.fromEntries(fields)) : undefined;
  } catch {
    return { problem: t`This link is cut off or damaged. Ask for it again, and copy all of it.` };
  }
}
