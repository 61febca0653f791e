import { useEffect } from "react";

import { roomApi } from "../api/room";
import { useRoom } from "../state/room";
import { shownOf, useFeed, useModel } from "../state/server";
import { useLesson } from "./player";
import { fillIn } from "./report";
import { subjectOf } from "./steps";

/** Sends the phones what the step says and which answers it compares, and nothing else of the lesson. */
export function useWordsOnPhones(): void {
  const shared = useRoom((room) => room.link !== null);
  const model = useModel();
  const inPlay = useFeed((feed) => Boolean(feed.lesson));
  const say = useLesson(({ playing }) => playing?.lesson.steps[playing.at]?.say);
  const markdown = useLesson(({ playing }) => Boolean(playing?.lesson.markdown));
  const playing = useLesson((lesson) => lesson.playing);
  const pair = useFeed((feed) => {
    const { answer, other } = playing ? subjectOf(playing, feed.answers, shownOf(feed)) : {};
    return answer && other ? `${other.id} ${answer.id}` : "";
  });
  // After a reload the lesson is in play for a moment before this tab has read it.
  const text = say !== undefined ? fillIn(say, model, "en") : inPlay ? undefined : "";
  useEffect(() => {
    // The talk goes on if the phones cannot be told.
    if (shared && text !== undefined)
      roomApi.say(text, markdown, pair ? pair.split(" ").map(Number) : []).catch(() => undefined);
  }, [shared, text, markdown, pair]);
}
