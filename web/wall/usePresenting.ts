import { useEffect, useEffectEvent, useState } from "react";

import { api } from "../api/client";
import { roomApi } from "../api/room";
import { useWall } from "../state/context";

export interface Presenting {
  on: boolean;
  toggle: () => void;
}

/**
 * Presenter mode, the blank key, and a clicker's keys: forward is Page Down, back is Page Up, blank is B or ".".
 * During a lesson, `turnLesson` gets the clicks.
 */
export function usePresenting(turnLesson: ((step: 1 | -1) => void) | undefined): Presenting {
  const { feed, focus, actions } = useWall();
  const [on, setOn] = useState(false);
  const toggle = (): void => {
    setOn(!on);
    // Large type works without it, where a browser refuses.
    const change = on ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(() => undefined);
  };
  useEffect(() => void document.documentElement.classList.toggle("presenting", on), [on]);

  /** Forward writes a token while an answer is under way, and otherwise walks through the tokens. */
  const click = (step: 1 | -1): void => {
    const { last, target, pinned } = focus;
    if (!last) return;
    const position = (target?.answer === last.id ? target.position : last.length - 1) + step;
    if (position >= last.length && !last.ending) {
      focus.look({ pinned: undefined });
      void actions.attempt(api.step(last.id));
    } else if (last.length > 0) {
      const next = !pinned && step === 1 ? 0 : Math.max(0, Math.min(last.length - 1, position));
      focus.look({ pinned: { answer: last.id, position: next }, hovered: undefined });
    }
  };

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.repeat) return;
    const field =
      event.target instanceof HTMLElement &&
      event.target.closest("textarea, select, input:not([type=range], [type=checkbox])");
    const blanks = !field && ["b", "B", "."].includes(event.key);
    if (blanks || (feed.blank && event.key.length === 1) || (feed.blank && event.key === "Escape")) {
      if (blanks || event.key === "Escape") void actions.attempt(roomApi.blank(!feed.blank));
    } else if ((on || turnLesson) && (event.key === "PageDown" || event.key === "PageUp")) {
      (turnLesson ?? click)(event.key === "PageDown" ? 1 : -1);
    } else if (!on || event.key !== "F5") {
      return; // A clicker's start key is F5, which would reload the page in mid-talk.
    }
    event.preventDefault();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKey);
    return () => window.removeEventListener("keydown", onKey);
  }, []);

  return { on, toggle };
}
