import { useEffect } from "react";
import { create } from "zustand";

import { api } from "../api/client";
import { roomApi } from "../api/room";
import { turnLesson, useLesson } from "../lessons/player";
import { keep, recall } from "../device/storage";
import { look, useLooking } from "../state/looking";
import { attempt } from "../state/problem";
import { useFinder } from "../state/questions";
import { onWallOf, useFeed } from "../state/server";

const PRESENTING = "presenting";

export const usePresenting = create(() => ({ on: false }));

function setLayout(on: boolean): void {
  usePresenting.setState({ on });
  document.documentElement.classList.toggle("presenting", on);
  keep("sessionStorage", PRESENTING, on ? "on" : "");
}

// A reload keeps the layout. The full screen cannot come back, since a browser gives that only to a click.
setLayout(recall("sessionStorage", PRESENTING) !== "");

export function togglePresenting(): void {
  const on = !usePresenting.getState().on;
  setLayout(on);
  // Large type works without the full screen, where a browser refuses that.
  (on ? document.documentElement.requestFullscreen() : document.exitFullscreen()).catch(() => undefined);
}

/** Forward writes a token while an answer is under way, and otherwise walks through the tokens. */
function turnToken(step: 1 | -1): void {
  const last = onWallOf(useFeed.getState());
  const { pinned } = useLooking.getState();
  if (!last) return;
  const position = (pinned?.answer === last.id ? pinned.position : last.length - 1) + step;
  if (position >= last.length && !last.ending) {
    look({ pinned: undefined, hovered: undefined });
    void attempt(api.step(last.id));
  } else if (last.length > 0) {
    const next = !pinned && step === 1 ? 0 : Math.max(0, Math.min(last.length - 1, position));
    look({ pinned: { answer: last.id, position: next }, hovered: undefined });
  }
}

function onKey(event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
  const { blank } = useFeed.getState();
  const { on } = usePresenting.getState();
  const inLesson = useLesson.getState().playing !== undefined;
  const field =
    event.target instanceof HTMLElement &&
    event.target.closest("textarea, select, input:not([type=range], [type=checkbox])");
  const turns = event.key === "PageDown" || event.key === "PageUp";

  if ((!field && ["b", "B", "."].includes(event.key)) || (blank && event.key === "Escape")) {
    void attempt(roomApi.blank(!blank));
  } else if (blank && (turns || event.key.length === 1)) {
    // Nothing may move or be typed where nobody can see it.
  } else if (!field && event.key === "/") {
    useFinder.setState({ typed: "" });
  } else if (turns && (on || inLesson)) {
    useFinder.setState({ typed: undefined });
    (inLesson ? turnLesson : turnToken)(event.key === "PageDown" ? 1 : -1);
  } else if (!on || event.key !== "F5") {
    return; // A clicker's start key is F5, which would reload the page in mid-talk.
  }
  event.preventDefault();
}

/** A clicker's keys: forward is Page Down, back is Page Up, and blank is B or ".". "/" finds a question. */
export function usePresenterKeys(): void {
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);
}
