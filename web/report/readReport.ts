// Reads a report's file back. It may be a stranger's, so it is parsed where nothing runs or loads, and only its text
// and its PNG pictures are taken.
import { t } from "@lingui/core/macro";
import * as v from "valibot";

import type { Rerun } from "../api/findings";

const MOST_MIB = 64;
const MOST_FINDINGS = 100;
const VERSION = 1;

const RERUN = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    model: v.string(),
    fingerprint: v.string(),
    precision: v.string(),
    link: v.string(),
    ids: v.array(v.pipe(v.number(), v.integer())),
    text: v.string(),
    off: v.array(v.string()),
    steer: v.array(v.object({ vector: v.string(), strength: v.number() })),
    figures: v.array(v.number()),
  }),
);

export interface ReadFinding {
  /** The homework's step, or else the finding's place. */
  column: string;
  title: string;
  predict: string;
  prediction: string;
  sentence: string;
  explain: string;
  words: string;
  picture: string;
  /** Unset if its book was left out, and for a table of cases. */
  rerun: (Rerun & { figures: number[] }) | undefined;
}

export interface ReadReport {
  title: string;
  author: string;
  findings: ReadFinding[];
}

const textOf = (part: ParentNode, name: string): string => part.querySelector(name)?.textContent ?? "";

export async function readReport(file: File): Promise<ReadReport> {
  const { name } = file;
  if (file.size > MOST_MIB << 20) throw new Error(t`${name} is larger than the limit of ${MOST_MIB} MiB.`);
  const page = new DOMParser().parseFromString(await file.text(), "text/html");
  const version = /^seeit-report (\d+)$/.exec(
    page.querySelector("meta[name=generator]")?.getAttribute("content") ?? "",
  )?.[1];
  if (!version)
    throw new Error(t`${name} is not a report from See It Think. To move a conversation, export it as JSON.`);
  if (Number(version) > VERSION) throw new Error(t`${name} was written by a newer See It Think. Upgrade to open it.`);
  const damaged = new Error(t`${name} is cut off or damaged. Ask for it again.`);
  const sections = [...page.querySelectorAll<HTMLElement>(".report > section")];
  if (!page.querySelector(".report > footer") || sections.length === 0 || sections.length > MOST_FINDINGS)
    throw damaged;

  let unasked = 0;
  const findings = sections.map((section): ReadFinding => {
    const rerun = section.querySelector(".rerun") && v.safeParse(RERUN, textOf(section, ".rerun"));
    if (rerun && !rerun.success) throw damaged;
    const picture = section.querySelector("img")?.getAttribute("src") ?? "";
    return {
      column: section.dataset.step ?? `+${++unasked}`,
      title: textOf(section, ".title"),
      predict: textOf(section, ".predict"),
      prediction: textOf(section, ".prediction"),
      sentence: textOf(section, ".sentence"),
      explain: textOf(section, ".explain"),
      words: textOf(section, ".words"),
      picture: picture.startsWith("data:image/png;base64,") ? picture : "",
      rerun: rerun?.output,
    };
  });
  return { title: textOf(page, ".report > h1"), author: textOf(page, ".report > .author"), findings };
}
