import "./models.css";

import { t } from "@lingui/core/macro";
import { type ReactNode, useEffect, useState } from "react";

import { IS_SITE } from "../api/isSite";
import { type ListedModel, type ModelFacts, modelsApi, type ModelSource } from "../api/models";
import { siteApi } from "../api/site";
import { fetchNow } from "../api/transport";
import { inWords } from "../language/sentences";
import { bytes, count, roughCount } from "../shared/format";
import { type Precision, PRECISIONS } from "../state/precisions";
import { Problem } from "../shared/Problem";
import { Term } from "../shared/Term";
import { once } from "../state/once";
import { useAttempt } from "../state/useAttempt";
import { useReply } from "../state/useReply";
import { GetTheProgram } from "./GetTheProgram";
import { OpenGguf } from "./OpenGguf";

const WHERE = {
  local: IS_SITE ? t`In this browser` : t`On this machine`,
  tab: t`Open until this tab closes`,
  download: t`To download`,
  served: t`Served`,
};

/** The facts are fetched one model after another, since each may have to ask the hub or an engine. */
function useFacts(models: ListedModel[] | undefined): Record<string, ModelFacts> {
  const [facts, setFacts] = useState<Record<string, ModelFacts>>({});
  useEffect(() => {
    let over = false;
    void (async () => {
      for (const { name } of models ?? []) {
        const found = await fetchNow(modelsApi.describe(name)).catch(() => undefined);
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
      <input name="model" aria-label={t`A model's name`} placeholder={t`Model: a hub id, GGUF file or name`} />
      <input name="url" aria-label={t`A server's address`} placeholder={t`Server, if any: http://host:8000`} />
      <input
        name="key"
        aria-label={t`Its API key`}
        placeholder={t`API key, if any`}
        type="password"
        autoComplete="off"
      />
      <button disabled={busy}>{t`Load or connect`}</button>
    </form>
  );
}

type GgufEngine = NonNullable<ModelSource["engine"]>;

interface Props {
  current: string | undefined;
  /** That of the model in use, if it can run at another. */
  precision?: string | undefined;
  busy: boolean;
  ticked?: string[];
  onTick?: (name: string) => void;
}

interface RowProps extends Props {
  model: ListedModel;
  facts: ModelFacts | undefined;
  hasLlamaServer: boolean;
  onSwitch: (source: ModelSource) => unknown;
  onRemove: () => unknown;
}

const figure = (value: number | null | undefined, show: (value: number) => string): string =>
  value ? show(value) : "–";

const roughSpeed = (speed: number): string => `~${count(Number(speed.toPrecision(speed < 10 ? 1 : 2)))}`;

function Row({
  model: { name, where, gguf },
  facts,
  hasLlamaServer,
  onSwitch,
  onRemove,
  ...list
}: RowProps): ReactNode {
  const [chosen, choose] = useState<GgufEngine>();
  const inUse = name === list.current;
  const usual = where === "served" || facts?.problem ? "llama-server" : "builtin";
  const engine = gguf && hasLlamaServer ? (chosen ?? usual) : undefined;
  const ours = engine !== "llama-server";
  const problem = ours && facts?.problem ? inWords(facts.problem) : undefined;
  // A GGUF file has been rounded by its maker, and a server chooses for itself.
  const precision = inUse && !gguf && where !== "served" ? list.precision : undefined;
  return (
    <tr aria-current={inUse}>
      <th scope="row">
        <label className="row">
          {list.onTick && (
            <input
              type="checkbox"
              aria-label={t`Compare ${name}`}
              checked={list.ticked?.includes(name)}
              onChange={() => list.onTick?.(name)}
            />
          )}
          <span>
            {name}
            <span className="small why" title={problem}>
              {inUse && t`In use. `}
              {WHERE[where]}. {facts?.fits === false && !inUse && <b>{t`Too big for the memory that is free.`} </b>}
              {ours && facts?.text_only && t`Text only: the part that sees pictures is left out. `}
              {ours &&
                facts?.packed_bytes &&
                !inUse &&
                t`A first start packs ${bytes(facts.packed_bytes)} more onto the disk, which can take minutes. `}
              {problem}
            </span>
          </span>
        </label>
        {engine && (
          <select
            className="small"
            aria-label={t`The engine for ${name}`}
            value={engine}
            onChange={(event) => choose(event.target.value as GgufEngine)}
          >
            <option value="builtin">{t`Built in: see inside`}</option>
            <option value="llama-server">llama-server</option>
          </select>
        )}
        {precision && (
          <select
            className="small"
            aria-label={t`The precision for ${name}`}
            value={precision}
            disabled={list.busy}
            onChange={(event) => void onSwitch({ name, precision: event.target.value as Precision })}
          >
            {PRECISIONS.map(([value, label]) => (
              <option key={value} value={value}>
                {t`Precision: ${label.toLowerCase()}`}
              </option>
            ))}
          </select>
        )}
      </th>
      <td data-label={t`weights`}>
        {figure(facts?.weights, roughCount)}
        {facts?.active_weights && facts.active_weights < (facts.weights ?? 0) && (
          <span className="small why">{t`${roughCount(facts.active_weights)} active`}</span>
        )}
      </td>
      <td data-label={t`vocabulary`}>{figure(facts?.vocabulary, count)}</td>
      <td data-label={t`context`}>{figure(facts?.context, count)}</td>
      <td data-label={t`needed`}>{figure(facts?.memory, bytes)}</td>
      {!IS_SITE && <td data-label={t`tokens/s`}>{figure(ours ? facts?.tokens_per_second : null, roughSpeed)}</td>}
      <td>
        <button
          aria-label={inUse ? t`Reload ${name}` : t`Switch to ${name}`}
          disabled={list.busy}
          onClick={() => void onSwitch({ name, engine: engine ?? null })}
        >
          {inUse ? t`Reload` : t`Switch`}
        </button>
        {IS_SITE && where !== "download" && !inUse && (
          <button
            className="plain"
            aria-label={t`Remove ${name}`}
            disabled={list.busy}
            onClick={onRemove}
          >{t`Remove`}</button>
        )}
      </td>
    </tr>
  );
}

/** Local, downloadable and served models, and a form for any other. */
export function ModelList(props: Props): ReactNode {
  // The same model may have moved to its other engine, which shows once the switch is over.
  const [removed, setRemoved] = useState(0);
  const { reply, error } = useReply(`${props.current} ${props.busy} ${removed}`, modelsApi.list);
  const facts = useFacts(reply?.models);
  const attempts = useAttempt();
  const switchTo = (source: ModelSource): Promise<unknown> =>
    once("switch models", () => attempts.attempt(modelsApi.switchTo(source)));
  const remove = (name: string): unknown =>
    confirm(t`Remove ${name} from this browser?`) &&
    attempts.attempt(siteApi.removeModel(name)).then(() => setRemoved(removed + 1));

  return (
    <section className="model-list" aria-label={t`Models`}>
      <div className="scrolls" tabIndex={0} role="group" aria-label={t`The list of models`}>
        <table className="table">
          <thead>
            <tr>
              <th scope="col">{t`Model`}</th>
              <th scope="col">{t`Weights`}</th>
              <th scope="col">{t`Vocabulary`}</th>
              <th scope="col">{t`Context`}</th>
              <th scope="col">
                <Term
                  means={t`An estimate of its memory. Built in: the weights and a chat of 2,048 tokens. Served: the weights alone.`}
                >{t`Needs`}</Term>
              </th>
              {!IS_SITE && (
                <th scope="col">
                  <Term
                    means={t`An estimate for the built-in engine on a short chat: how often this machine can read all the weights in a second.`}
                  >{t`Tokens/s`}</Term>
                </th>
              )}
              <td />
            </tr>
          </thead>
          <tbody>
            {reply?.models.map((model) => (
              <Row
                key={model.name}
                {...props}
                model={model}
                facts={facts[model.name]}
                hasLlamaServer={reply.llama_server}
                onSwitch={switchTo}
                onRemove={() => remove(model.name)}
              />
            ))}
          </tbody>
        </table>
      </div>
      <Problem>{attempts.error ?? error ?? reply?.problem}</Problem>
      {IS_SITE ? (
        <div className="row">
          <OpenGguf attempt={attempts.attempt} />
          <GetTheProgram />
        </div>
      ) : (
        <Connect busy={props.busy} onConnect={switchTo} />
      )}
    </section>
  );
}
