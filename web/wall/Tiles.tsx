import "./tiles.css";

import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { Strip } from "../monitor/Strip";
import { IS_SITE } from "../api/isSite";
import { bytes, count, decimal, duration, listed, roughCount } from "../shared/format";
import { Term } from "../shared/Term";
import { goTo, useAnswerInHand, useLooking } from "../state/looking";
import { useFeed, useModel } from "../state/server";

interface TileProps {
  /** It makes room while presenting. */
  minor?: boolean;
  label: string;
  means: string;
  value: ReactNode;
  note?: string | undefined;
}

function Tile({ label, means, value, note, minor }: TileProps): ReactNode {
  return (
    <div className={minor ? "tile minor" : "tile"} data-tile={label}>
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
  const about = engine.own_tokens || timing?.counted_tokens ? "" : t`about `;
  const given = (figure: number, show: (value: number) => string): string => (figure > 0 ? show(figure) : t`not given`);
  const trip = answer?.note_trip?.error === null ? answer.note_trip : undefined;
  const measured = <Value,>(value: Value | null | undefined, show: (value: Value) => string): string | undefined =>
    value === null || value === undefined ? undefined : show(value);

  const widened =
    model.widened.length > 0
      ? t` The file's ${listed(model.widened)} weights are widened: the same numbers take more room in memory.`
      : "";

  const partly = model.active_weights > 0 && model.active_weights < model.weights;
  const used = partly
    ? t`each token uses only ${count(model.active_weights)} of them`
    : t`all are read again for every token`;
  const size =
    model.weight_bytes > 0 ? `${bytes(model.weight_bytes)}${widened ? t`, widened` : t` in memory`}` : undefined;

  if (!shown) return null;
  return (
    <footer className="measures">
      <dl className="tiles">
        <Tile
          label={t`Weights`}
          means={t`The ${model.weights > 0 ? count(model.weights) : t`many`} numbers that training set. They never change while you ask, and ${used}.${widened}`}
          value={given(model.weights, roughCount)}
          note={partly ? t`${roughCount(model.active_weights)} active` : size}
        />
        <Tile
          minor
          label={t`Vocabulary`}
          means={t`How many different tokens the model can write. Each gets a score in every round.`}
          value={given(model.vocabulary, count)}
          note={t`tokens`}
        />
        <Tile
          label={t`Tokens sent`}
          means={t`All that the model read before it answered: the book, with the system prompt and the chat so far. What is in the cache from earlier costs no time.`}
          value={measured(sent, (tokens) => about + count(tokens))}
          note={measured(timing?.cached_tokens, (cached) => t`${count(cached)} from the cache`)}
        />
        <Tile
          label={t`Tokens written`}
          means={t`How many rounds the answer took, its end token included.`}
          value={measured(answer?.length, (tokens) => (engine.odds ? "" : t`about `) + count(tokens))}
        />
        <Tile
          label={t`Context used`}
          means={t`The book and the answer, out of the most that the model can see at once.`}
          value={
            answer && (
              <button className="bare link" title={t`Open the next book`} onClick={() => goTo("book")}>
                {about + count((sent ?? 0) + answer.length)}
              </button>
            )
          }
          note={t`sent + written, of ${count(answer?.context ?? model.context)}`}
        />
        <Tile
          label={t`Speed`}
          means={t`Tokens a second after the first. Pauses and slow motion's waits are left out.`}
          value={measured(timing?.tokens_per_second, (speed) => decimal(speed, speed < 100 ? 1 : 0))}
          note={t`tokens a second`}
        />
        <Tile
          label={t`Total time`}
          means={t`From your question to the last token, without the pauses. The time to the first token goes on reading the book.`}
          value={measured(timing?.total_ms, duration)}
          note={measured(timing?.first_token_ms, (first) => t`first token ${duration(first)}`)}
        />
        <Tile
          minor
          label={t`Taking notes`}
          means={t`After the answer, the model reads the chat once more and writes key facts on the whiteboard. The other tiles leave this out.`}
          value={measured(trip?.total_ms, duration)}
          note={trip && t`read ${count(trip.sent)}, wrote ${count(trip.written)}`}
        />
      </dl>
      {!IS_SITE && <Strip />}
    </footer>
  );
}
