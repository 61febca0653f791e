// The script of an exported HTML page, which holds its answers itself.
import "@fontsource-variable/atkinson-hyperlegible-next";
import "../shared/theme.css";
import "../shared/controls.css";

import { createRoot } from "react-dom/client";

import type { DialTable, WholeAnswer } from "../api/types";
import { answerFrom } from "../state/feed";
import { Reader } from "./Reader";

// The answers have only the fields that a handout may hold, which are all that the reader draws.
interface Handout {
  title: string;
  table: DialTable;
  character: string;
  greeting: string;
  end: number;
  answers: WholeAnswer[];
}

const data = document.getElementById("handout")?.textContent ?? "";
const { title, table, character, greeting, end, answers } = JSON.parse(data) as Handout;
document.title = `${title} – See It Think`;

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <div className="wall handout">
      <Reader
        answers={new Map(answers.map((answer) => [answer.id, answerFrom(answer)]))}
        table={table}
        fill={() => undefined}
        end={end}
        start={answers[0]?.id}
        character={character}
        greeting={greeting}
        all
      >
        <h1>See It Think</h1>
      </Reader>
    </div>,
  );
}
