import type { ReactNode } from "react";

import * as actions from "../state/actions";
import type { Answer } from "../state/feed";
import { useFeed } from "../state/server";
import { calculate, CALCULATOR } from "./calculator";

/** A call is only text. Someone else has to run it, and put the result in the book. */
export function Calls({ answer }: { answer: Answer }): ReactNode {
  const waits = useFeed((feed) => feed.shown === answer.id);
  const calls = answer.ending?.calls ?? [];
  if (calls.length === 0 || !waits) return null;
  const ofClient = answer.origin?.from === "client";
  const canRun = !ofClient && calls.every(({ name }) => name === CALCULATOR.function.name);
  return (
    <section className="calls card" aria-label="Calls of tools">
      {calls.map(({ id, name, arguments: args }) => (
        <code key={id}>
          <b>{name}</b> {args}
        </code>
      ))}
      <p className="row">
        <span className="quiet">
          The model only wrote this, and nothing has run.{" "}
          {ofClient
            ? "Your client has to run it."
            : `Type the result below${calls.length > 1 ? ", a line for each call" : ""}.`}
        </span>
        {canRun && (
          <button
            className="main"
            onClick={() => void actions.ask(calls.map((call) => calculate(call.arguments)).join("\n"))}
          >
            Run the calculator
          </button>
        )}
      </p>
    </section>
  );
}
