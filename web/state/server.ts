// What the server has told the page through its events.
import { create } from "zustand";

import { api } from "../api/client";
import { core, fetchNow } from "../api/transport";
import type { Model, WallEvent } from "../api/types";
import { type Answer, applyEvents, EMPTY_FEED, type Feed, fillIn } from "./feed";
import { textsBeside } from "./tree";
import { until } from "./until";

const MOST_FRAMES_TO_CATCH_UP = 30;

export type Connection = "opening" | "up" | "down" | "refused";

export const useFeed = create<Feed>(() => EMPTY_FEED);
export const useConnection = create<{ state: Connection }>(() => ({ state: "opening" }));

function loaded<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("This part of the page needs a loaded model.");
  return value;
}

export const modelOf = ({ status }: Feed): Model | undefined => (status.state === "ready" ? status.model : undefined);
export const shownOf = ({ answers, shown }: Feed): Answer | undefined => answers.get(shown ?? -1);

/**
 * A base model cannot go on with a chat, so while one is loaded the wall shows its latest text instead. The server
 * groups such texts under the id of the chat's last answer.
 */
export function onWallOf(feed: Feed): Answer | undefined {
  if (modelOf(feed)?.chats !== false && !feed.setup?.raw) return shownOf(feed);
  return textsBeside(feed.answers).findLast(({ aside }) => aside?.group === feed.shown) ?? shownOf(feed);
}

export const useModel = (): Model => loaded(useFeed(modelOf));
/** The answer at the end of the chat. */
export const useShown = (): Answer | undefined => useFeed(shownOf);

export const currentModel = (): Model => loaded(modelOf(useFeed.getState()));

/** Waits until the feed passes a test, and gives that feed. */
export const untilFeed = (test: (feed: Feed) => unknown): Promise<Feed> => until(useFeed, test);

/** Runs `act` whenever a model has been loaded. */
export function onNewModel(act: (model: Model) => void): void {
  useFeed.subscribe((feed, before) => {
    const model = modelOf(feed);
    const old = modelOf(before);
    if (model && (model.source !== old?.source || model.identity !== old.identity)) act(model);
  });
}

/** Fetches the tokens of a stored answer. If that fails, the answer stays as plain text. */
export function fill(id: number): void {
  const { since } = useFeed.getState();
  fetchNow(api.answer(id)).then(
    (whole) => useFeed.setState((now) => (now.since === since ? { answers: fillIn(now.answers, whole) } : now)),
    () => undefined,
  );
}

/** Follows the server's events, drawing at most once a frame, until the function that it gives is called. */
export function followEvents(): () => void {
  const source = core.events();
  const waiting: WallEvent[] = [];

  // The events from before the page opened are applied together, so that the past is not played as if it were new.
  const applyInNextFrame = (framesWaited: number): void => {
    const held = waiting.length;
    requestAnimationFrame(() => {
      const catchingUp = useFeed.getState().lastNumber === 0 && (framesWaited === 0 || waiting.length > held);
      if (catchingUp && framesWaited < MOST_FRAMES_TO_CATCH_UP) applyInNextFrame(framesWaited + 1);
      else useFeed.setState(applyEvents(useFeed.getState(), waiting.splice(0)), true);
    });
  };

  source.onopen = () => useConnection.setState({ state: "up" });
  source.onerror = () =>
    useConnection.setState({ state: source.readyState === EventSource.CLOSED ? "refused" : "down" });
  source.onmessage = (message: MessageEvent<string>) => {
    if (waiting.push(JSON.parse(message.data) as WallEvent) === 1) applyInNextFrame(0);
  };
  return () => source.close();
}
