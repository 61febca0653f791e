import { t } from "@lingui/core/macro";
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
    <section className="calls card" aria-label={t`Calls of tools`}>
      {calls.map(({ id, name, arguments: args }) => (
        <code key={id}>
          <b>{name}</b> {args}
        </code>
      ))}
      <p className="row">
        <span className="quiet">
          {t`The model only wrote this, and nothing has run.`}{" "}
          {ofClient
            ? t`Your client has to run it.`
            : calls.length > 1
              ? t`Type the result below, a line for each call.`
              : t`Type the result below.`}
        </span>
        {canRun && (
          <button
            className="main"
            onClick={() => void actions.ask(calls.map((call) => calculate(call.arguments)).join("\n"))}
          >{t`Run the calculator`}</button>
        )}
      </p>
    </section>
  );
}
