// Makes a picture of a view that is fit for a slide: light, whole, with no controls, and with what it is about.
import fontFile from "@fontsource-variable/atkinson-hyperlegible-next/files/atkinson-hyperlegible-next-latin-wght-normal.woff2?url";
import { t } from "@lingui/core/macro";
import { domToBlob } from "modern-screenshot";

import { BANDS } from "../shared/sureness";
import { dataUrlOf } from "./dataUrl";
import type { Described } from "./described";
import { drawAsSvg } from "./vector";

const PIXELS_WIDE = 1600;
const LONGEST_SUBJECT = 240;
const CONTROLS = [
  ".popup, [role=tooltip], .for-readers, .file-button, progress, details:not([open])",
  ".lab-head, .lab-code, .book-count, .choice, .dial-help, .line-form, .how .quiet, .vote",
  ".why-foot > .term, .study > .row > .term, .panel-head, .rival:not(:has([aria-pressed=true]))",
  "button:not(.bare, .station, .name > *, [aria-pressed=true]), .link, input[type=range], input[type=checkbox]",
].join();

/** A dial that is off says so in its placeholder. */
const typedIn = (box: HTMLInputElement | undefined): string | undefined =>
  box?.value === "" && box.closest(".dial") ? box.placeholder : box?.value;

function element(tag: string, className: string, ...children: (string | Node)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** A copy of a field does not hold what was typed into it. */
function fieldsAsText(view: HTMLElement, copy: HTMLElement): void {
  const FIELDS = "textarea, select, input:not([type=range], [type=checkbox], [type=file])";
  const originals = view.querySelectorAll<HTMLInputElement | HTMLSelectElement>(FIELDS);
  copy.querySelectorAll(FIELDS).forEach((field, at) => {
    const original = originals[at];
    const text = original instanceof HTMLSelectElement ? original.selectedOptions[0]?.text : typedIn(original);
    field.replaceWith(text ? element("b", "typed", text) : "");
  });
}

function slideOf(view: HTMLElement, { title, subject, sentence = "", caption }: Described): HTMLElement {
  const slide = view.cloneNode(true) as HTMLElement;
  const hasSentence = !slide.matches(".lab") || slide.textContent.includes(sentence);
  slide.classList.add("slide");
  slide.inert = true;
  slide.ariaHidden = "true";
  fieldsAsText(view, slide);
  for (const control of slide.querySelectorAll(CONTROLS)) control.remove();
  for (const quoted of slide.querySelectorAll("q")) quoted.replaceWith(`“${quoted.textContent}”`);
  const cut = subject.length > LONGEST_SUBJECT ? `…${subject.slice(-LONGEST_SUBJECT).toWellFormed()}` : subject;
  if (!hasSentence) slide.prepend(element("p", "finding", sentence));
  slide.prepend(element("p", "slide-title", element("b", "", title), " ", cut));
  if (slide.querySelector(".fill:not(.plain), .chip") && !slide.querySelector(".legend")) {
    const bands = BANDS.map(({ name, label }) => element("span", `chip ${name}`, label));
    slide.append(element("p", "legend row small", t`How sure`, ...bands));
  }
  slide.append(element("p", "slide-caption small", [caption, "See It Think"].filter(Boolean).join(" · ")));
  return slide;
}

/** The library's own search for fonts needs a style element, which the page's policy forbids. */
async function fontRule(): Promise<string> {
  const file = await dataUrlOf(await (await fetch(fontFile)).blob());
  return `@font-face { font-family: "Atkinson Hyperlegible Next Variable"; font-weight: 200 800; src: url(${file}); }`;
}

export async function draw(view: HTMLElement, described: Described, kind: "png" | "svg"): Promise<Blob> {
  const font = { cssText: await fontRule() };
  if (!view.isConnected) throw new Error(t`The view was left before its picture was made.`);
  const slide = slideOf(view, described);
  // Beside the view, the copy gets the same styles.
  view.after(slide);
  try {
    if (kind === "svg") return new Blob([drawAsSvg(slide)], { type: "image/svg+xml" });
    return await domToBlob(slide, {
      font,
      scale: PIXELS_WIDE / slide.offsetWidth,
      style: { position: "static", opacity: "1" },
    });
  } finally {
    slide.remove();
  }
}
