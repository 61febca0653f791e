import "./tiles.css";

import type { ReactNode } from "react";

import { Strip } from "../monitor/Strip";
import { IS_SITE } from "../api/isSite";
import { bytes, count, duration, roughCount } from "../shared/format";
import { Term } from "../shared/Term";
import { goTo, useAnswerInHand, useLooking } from "../state/looking";
import { useFeed, useModel } from "../state/server";

interface TileProps {
  label: string;
  means: string;
  value: ReactNode;
  note?: string | undefined;
}

function Tile({ label, means, value, note }: TileProps): ReactNode {
  return (
    <div className="tile" data-tile={label}>
      <dt>
        <Term means={means}>{label}</Term>
      </dt>
      <dd>
        <span className="figures">
          <b>{value ?? "–"}</b>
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
  const measured = <Value,>(value: Value | null | undefined, show: (value: Value) => string): string | undefined =>
    value === null || value === undefined ? undefined : show(value);

  const widened =
    model.widened.length > 0
      ? ` The file's ${model.widened.join(" and ")} weights are widened: the same numbers take more room in memory.`
      : "";

  const partly = model.active_weights > 0 && model.active_weights < model.weights;
  const used = partly
    ? `each token uses only ${count(model.active_weights)} of them`
    : "all are read again for every token";
  const size =
    model.weight_bytes > 0 ? `${bytes(model.weight_bytes)}${widened ? ", widened" : " in memory"}` : undefined;

  if (!shown) return null;
  return (
    <footer className="measures">
      <dl className="tiles">
        <Tile
          label="Weights"
          means={`The ${model.weights > 0 ? count(model.weights) : "many"} numbers that training set. They never change while you ask, and ${used}.${widened}`}
          value={given(model.weights, roughCount)}
          note={partly ? `${roughCount(model.active_weights)} active` : size}
        />
        <Tile
          label="Vocabulary"
          means="How many different tokens the model can write. Each gets a score in every round."
          value={given(model.vocabulary, count)}
          note="tokens"
        />
        <Tile
          label="Tokens sent"
          means="All that the model read before it answered: the book, with the system prompt and the chat so far. What is in the cache from earlier costs no time."
          value={measured(sent, (tokens) => about + count(tokens))}
          note={measured(timing?.cached_tokens, (cached) => `${count(cached)} from the cache`)}
        />
        <Tile
          label="Tokens written"
          means="How many rounds the answer took, its end token included."
          value={measured(answer?.length, (tokens) => (engine.odds ? "" : "about ") + count(tokens))}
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
          note={`sent + written, of ${count(answer?.context ?? model.context)}`}
        />
        <Tile
          label="Speed"
          means="Tokens a second after the first. Pauses and slow motion's waits are left out."
          value={measured(timing?.tokens_per_second, (speed) => speed.toFixed(speed < 100 ? 1 : 0))}
          note="tokens a second"
        />
        <Tile
          label="Total time"
          means="From your question to the last token, without the pauses. The time to the first token goes on reading the book."
          value={measured(timing?.total_ms, duration)}
          note={measured(timing?.first_token_ms, (first) => `first token ${duration(first)}`)}
        />
        <Tile
          label="Taking notes"
          means="After the answer, the model reads the chat once more and writes key facts on the whiteboard. The other tiles leave this out."
          value={measured(trip?.total_ms, duration)}
          note={trip && `read ${count(trip.sent)}, wrote ${count(trip.written)}`}
        />
      </dl>
      {!IS_SITE && <Strip />}
    </footer>
  );
}
