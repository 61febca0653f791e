// Links that bring something with them: "#ask=…&dials={…}&seed=7", or "#lesson=…" with a whole lesson file.
// All of it stands after the "#", so no host ever sees it.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";

export interface Question {
  question: string;
  /** Only those that are not as they start. The core checks them. */
  dials: Record<string, unknown>;
  seed: number | null;
  system: string | null;
}

export type Invitation = Question | { lesson: string; title: string } | { problem: string };

export const MOST_LESSON_BYTES = 1 << 20;

const here = (fields: Record<string, string>): string =>
  `${location.origin}${location.pathname}#${new URLSearchParams(fields)}`;

export function questionFields({ question, dials, seed, system }: Question): Record<string, string> {
  return {
    ask: question,
    ...(Object.keys(dials).length > 0 && { dials: JSON.stringify(dials) }),
    ...(seed !== null && { seed: String(seed) }),
    ...(system !== null && { system }),
  };
}

export function lessonFields(file: string): Record<string, string> {
  const bytes = strToU8(file);
  if (bytes.length > MOST_LESSON_BYTES)
    throw new Error("A link holds a lesson of at most 1 MiB. Hand out its file instead.");
  return {
    lesson: btoa(strFromU8(deflateSync(bytes), true))
      .replaceAll("+", "-")
      .replaceAll("/", "_")
      .replaceAll("=", ""),
  };
}

export const linkToQuestion = (question: Question): string => here(questionFields(question));
export const linkToLesson = (file: string): string => here(lessonFields(file));

function readLesson(packed: string): Invitation {
  const bytes = strToU8(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), true);
  const lesson = strFromU8(inflateSync(bytes, { out: new Uint8Array(MOST_LESSON_BYTES) }));
  const { title } = JSON.parse(lesson) as { title: unknown };
  if (typeof title !== "string") throw new TypeError("no title");
  return { lesson, title };
}

function readQuestion(question: string, fields: URLSearchParams): Invitation {
  const dials: unknown = JSON.parse(fields.get("dials") ?? "{}");
  const seed = fields.get("seed");
  if (dials?.constructor !== Object || !/^\d+$/.test(seed ?? "0")) throw new TypeError("no dials, or no seed");
  return {
    question,
    dials: dials as Question["dials"],
    seed: seed === null ? null : Number(seed),
    system: fields.get("system"),
  };
}

export function invitationIn(hash: string): Invitation | undefined {
  const fields = new URLSearchParams(hash.replace(/^#/, ""));
  const [question, lesson] = [fields.get("ask"), fields.get("lesson")];
  try {
    return lesson ? readLesson(lesson) : question ? readQuestion(question, fields) : undefined;
  } catch {
    return { problem: "This link is cut off or damaged. Ask for it again, and copy all of it." };
  }
}
