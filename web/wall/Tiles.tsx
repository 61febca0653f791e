import "./tiles.css";

import type { ReactNode } from "react";

import { Strip } from "../monitor/Strip";
import { IS_SITE } from "../site/isSite";
import { bytes, count, duration, roughCount } from "../shared/format";
import { Term } from "../shared/Term";
import { goTo, useAnswerInHand, useLooking } from "../state/looking";
import { useFeed, useModel } from "../state/server";

interface TileProps {
  label: string;
  means: string;
  value: ReactNode;
  /** How the value adds up. */
  sum?: string | undefined;
  note?: string | undefined;
}

function Tile({ label, means, value, sum, note }: TileProps): ReactNode {
  return (
    <div className="tile" data-tile={label}>
      <dt>
        <Term means={means}>{label}</Term>
      </dt>
      <dd>
        <span className="figures">
          <b>{value ?? "–"}</b> <small>{sum && `= ${sum}`}</small>
        </span>{" "}
        <span className="small">{note}</span>
      </dd>
    </div>
  );
}

export function Tiles(): ReactNode {
  const model = useModel();
  const last = useAnswerInHand();
  const pinned = useLooking((looking) => looking.pinned?.answer);
  const shown = useFeed((feed) => feed.answers.get(pinned ?? -1)) ?? last;
  const answer = shown?.origin?.from === "sillytavern" ? undefined : shown; // Nothing was measured of an imported one.
  const timing = answer?.timing;
  const { engine } = model;
  const sent = timing?.counted_tokens ?? answer?.prompt_tokens;
  const about = engine.own_tokens || timing?.counted_tokens ? "" : "about ";
  const given = (figure: number, show: (value: number) => string): string => (figure > 0 ? show(figure) : "not given");
  const trip = answer?.note_trip?.error === null ? answer.note_trip : undefined;
  const both = (first: number | null | undefined, second: number | null | undefined): number | undefined =>
    first === undefined || first === null ? undefined : first + (second ?? 0);
  const sum = (first: number | undefined, second: number | undefined): string | undefined =>
    first === undefined || second === undefined ? undefined : `${count(first)} + ${count(second)} for notes`;
  const measured = <Value,>(value: Value | null | undefined, show: (value: Value) => string): string | undefined =>
    value === null || value === undefined ? undefined : show(value);

  const widened =
    model.widened.length > 0
      ? ` The file's ${model.widened.join(" and ")} weights are widened: the same numbers take more room in memory.`
      : "";

  if (!shown) return null;
  return (
    <footer className="measures">
      <dl className="tiles">
        <Tile
          label="Weights"
          means={`The ${model.weights > 0 ? count(model.weights) : "many"} numbers that training set. They never change while you ask, and all are read again for every token.${widened}`}
          value={given(model.weights, roughCount)}
          note={
            model.weight_bytes > 0 ? `${bytes(model.weight_bytes)}${widened ? ", widened" : " in memory"}` : undefined
          }
        />
        <Tile
          label="Vocabulary"
          means="How many different tokens the model can write. Each gets a score in every round."
          value={given(model.vocabulary, count)}
          note="tokens"
        />
        <Tile
          label="Tokens sent"
          means="Everything that the model had to read: the whole book for the answer, and most of it again for taking notes. What is in the cache from an earlier trip costs no time."
          value={measured(both(sent, trip?.sent), (tokens) => about + count(tokens))}
          sum={sum(sent, trip?.sent)}
          note={measured(both(timing?.cached_tokens, trip?.cached), (cached) => `${count(cached)} from the cache`)}
        />
        <Tile
          label="Tokens written"
          means="How many rounds the answer took, its end token included, and then the notes."
          value={measured(
            both(answer?.length, trip?.written),
            (tokens) => (engine.odds ? "" : "about ") + count(tokens),
          )}
          note={sum(answer?.length, trip?.written)}
        />
        <Tile
          label="Context used"
          means="The book and the answer, out of the most that the model can see at once."
          value={
            answer && (
              <button className="bare link" title="Open the next book" onClick={() => goTo("book")}>
                {about + count((sent ?? 0) + answer.length)}
              </button>
            )
          }
          note={`of ${count(answer?.context ?? model.context)}`}
        />
        <Tile
          label="First token"
          means="The time to the first token, which goes on reading the prompt."
          value={measured(timing?.first_token_ms, duration)}
        />
        <Tile
          label="Speed"
          means="Tokens a second after the first. Pauses and slow motion's waits are left out."
          value={measured(timing?.tokens_per_second, (speed) => speed.toFixed(speed < 100 ? 1 : 0))}
          note="tokens a second"
        />
        <Tile
          label="Total time"
          means="From your question to the last token, without the pauses, and then the notes."
          value={measured(both(timing?.total_ms, trip?.total_ms), duration)}
          note={trip && `${duration(trip.total_ms)} on notes`}
        />
      </dl>
      {!IS_SITE && <Strip />}
    </footer>
  );
}
