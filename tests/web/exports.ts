// Reads what a conversation's three exports say of its chat.
import type { WallPage } from "./wall_page.ts";

/** A question and its answer. */
export type Said = [string, string];

interface Stored {
  id: number;
  parent: number | null;
  question: string;
  ending: { text: string };
}

export async function exportsOf(wall: WallPage, conversation: number): Promise<Record<string, Said[]>> {
  const post = (route: string): Promise<string> =>
    wall.page.evaluate(
      async (url) => (await fetch(url, { method: "POST", body: "{}" })).text(),
      `/api/conversations/${conversation}/${route}`,
    );

  const [, ...lines] = (await post("sillytavern")).trim().split("\n");
  const messages = lines.map((line) => JSON.parse(line).mes as string);

  const data = /<script id="handout"[^>]*>(.*?)<\/script>/s.exec(await post("handout"))?.[1] ?? "";
  const handout: { question: string; text: string }[] = JSON.parse(data).answers;

  const file: { shown: number; answers: Stored[] } = await wall.call(`conversations/${conversation}/export`);
  const downTo = (id: number | null): Said[] => {
    const answer = file.answers.find((stored) => stored.id === id);
    return answer ? [...downTo(answer.parent), [answer.question, answer.ending.text]] : [];
  };

  return {
    sillytavern: messages.flatMap((text, index): Said[] => (index % 2 ? [[messages[index - 1] ?? "", text]] : [])),
    html: handout.map(({ question, text }) => [question, text]),
    json: downTo(file.shown),
  };
}
