import "./models.css";

import { type ReactNode, useEffect, useState } from "react";

import { type ListedModel, type ModelFacts, modelsApi, type ModelSource } from "../api/models";
import { bytes, count, roughCount } from "../shared/format";
import { once } from "../shared/once";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { useAttempt } from "../state/useAttempt";
import { useLatestReply } from "../state/useLatestReply";

const WHERE = { local: "On this machine", download: "To download", served: "Served" };

/** The facts are fetched one model after another, since each may have to ask the hub or an engine. */
function useFacts(models: ListedModel[] | undefined): Record<string, ModelFacts> {
  const [facts, setFacts] = useState<Record<string, ModelFacts>>({});
  useEffect(() => {
    let over = false;
    void (async () => {
      for (const { name } of models ?? []) {
        const found = await modelsApi.describe(name).catch(() => undefined);
        if (over) return;
        if (found) setFacts((before) => ({ ...before, [name]: found }));
      }
    })();
    return () => void (over = true);
  }, [models]);
  return facts;
}

function Connect({ busy, onConnect }: { busy: boolean; onConnect: (source: ModelSource) => unknown }): ReactNode {
  return (
    <form
      className="row connect"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const input = (name: string): HTMLInputElement => form.elements.namedItem(name) as HTMLInputElement;
        const [url, name, api_key] = [input("url").value.trim(), input("model").value.trim(), input("key").value];
        input("key").value = "";
        void onConnect(url ? { name, url, api_key } : { name });
      }}
    >
      <input name="model" aria-label="A model's name" placeholder="Model: a hub id, path or name" />
      <input name="url" aria-label="A server's address" placeholder="Server, if any: http://host:8000" />
      <input name="key" aria-label="Its API key" placeholder="API key, if any" type="password" autoComplete="off" />
      <button disabled={busy}>Load or connect</button>
    </form>
  );
}

interface Props {
  current: string | undefined;
  busy: boolean;
  ticked?: string[];
  onTick?: (name: string) => void;
}

/** Local, downloadable and served models, and a form for any other. */
export function ModelList({ current, busy, ticked, onTick }: Props): ReactNode {
  const { reply, error } = useLatestReply(current, modelsApi.list);
  const facts = useFacts(reply?.models);
  const attempts = useAttempt();
  const switchTo = (source: ModelSource): Promise<unknown> =>
    once("switch models", () => attempts.attempt(modelsApi.switchTo(source)));
  const problem = attempts.error ?? error ?? reply?.problem;
  const figure = (value: number | null | undefined, show: (value: number) => string): string =>
    value ? show(value) : "–";

  return (
    <section className="model-list" aria-label="Models">
      <div className="scrolls" tabIndex={0} role="group" aria-label="The list of models">
        <table className="table">
          <thead>
            <tr>
              <th scope="col">Model</th>
              <th scope="col">Weights</th>
              <th scope="col">Vocabulary</th>
              <th scope="col">Context</th>
              <th scope="col">
                <Term means="An estimate. Built in: 8-bit weights and a chat of 2,048 tokens. Served: the weights alone.">
                  Needs about
                </Term>
              </th>
              <td />
            </tr>
          </thead>
          <tbody>
            {reply?.models.map(({ name, where }) => (
              <tr key={name} aria-current={name === current}>
                <th scope="row">
                  <label className="row">
                    {onTick && (
                      <input
                        type="checkbox"
                        aria-label={`Compare ${name}`}
                        checked={ticked?.includes(name)}
                        onChange={() => onTick(name)}
                      />
                    )}
                    <span>
                      {name}
                      <span className="small why" title={facts[name]?.problem ?? undefined}>
                        {name === current && "In use. "}
                        {WHERE[where]}. {facts[name]?.problem}
                      </span>
                    </span>
                  </label>
                </th>
                <td data-label="weights">{figure(facts[name]?.weights, roughCount)}</td>
                <td data-label="vocabulary">{figure(facts[name]?.vocabulary, count)}</td>
                <td data-label="context">{figure(facts[name]?.context, count)}</td>
                <td data-label="needed">{figure(facts[name]?.memory, bytes)}</td>
                <td>
                  <button
                    aria-label={name === current ? `Reload ${name}` : `Switch to ${name}`}
                    disabled={busy}
                    onClick={() => void switchTo({ name })}
                  >
                    {name === current ? "Reload" : "Switch"}
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Problem>{problem}</Problem>
      <Connect busy={busy} onConnect={switchTo} />
    </section>
  );
}
