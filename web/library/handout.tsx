// The script of an exported HTML page, which holds its answers itself.
import "@fontsource-variable/atkinson-hyperlegible-next";
import "../shared/theme.css";
import "../shared/controls.css";
import "./handoutLanguage";

import type { DialTable, WholeAnswer } from "../api/types";
import { render } from "../language/render";
import { answerFrom } from "../state/feed";
import { dialsInWords } from "../state/worded";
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

render(
  <div className="wall handout">
    <Reader
      answers={new Map(answers.map((answer) => [answer.id, answerFrom(answer)]))}
      table={dialsInWords(table)}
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
