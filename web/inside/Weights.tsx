import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { group } from "d3-array";
import type { ReactNode } from "react";

import { type Tensor, weightsApi } from "../api/weights";
import { count, decimal, roughCount } from "../shared/format";
import { Problem } from "../shared/Problem";
import { useModel } from "../state/server";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";

const PARTS = {
  embeddings: t`Embeddings`,
  attention: t`Attention`,
  mlp: "MLP",
  output: t`Output`,
  norms: t`Norms`,
  experts: t`Experts`,
  recurrent: t`Recurrent`,
};
const partNames = Object.keys(PARTS) as Tensor["part"][];

const total = (tensors: Tensor[]): number => tensors.reduce((sum, { weights }) => sum + weights, 0);

function Patch({ tensor: { name, shape } }: { tensor: Tensor }): ReactNode {
  const { reply, error } = useReply(name, weightsApi.patch);
  return (
    <>
      <Problem>{error}</Problem>
      <table className="patch">
        <caption className="small">{t`The first of its ${shape.map(count).join(" × ")} numbers, as the file has them`}</caption>
        <tbody>
          {reply?.rows.map((row, at) => (
            <tr key={at}>
              {row.map((number, column) => (
                <td key={column}>{decimal(number, 3)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** Where the weights sit, to scale and in the order of use, down to a patch of real numbers. */
export function Weights(): ReactNode {
  const { vocabulary } = useModel();
  const { reply, error } = useReply(null, weightsApi.list);
  const [name, choose] = useDetail("tensor");
  if (!reply) return <Problem>{error}</Problem>;
  const { tensors } = reply;
  const chosen = tensors.find((tensor) => tensor.name === name) ?? tensors[0];
  const columns = [...group(tensors, ({ layer, part }) => layer ?? (part === "embeddings" ? "in" : "out"))];
  return (
    <div className="weights">
      <p className="finding">
        <Trans>
          The model is <b>{roughCount(total(tensors))}</b> weights, for a vocabulary of <b>{count(vocabulary)}</b>{" "}
          tokens.
        </Trans>
      </p>
      <div className="stack">
        {/* The list below does the same by keyboard. */}
        <div
          className="weight-areas"
          role="img"
          aria-label={t`Each tensor's share of the weights, with a column for each layer`}
        >
          {columns.map(([key, own]) => (
            <div key={key} style={{ flexGrow: total(own) }}>
              {own.map((tensor) => (
                <span
                  key={tensor.name}
                  data-series={partNames.indexOf(tensor.part)}
                  data-chosen={tensor === chosen}
                  style={{ flexGrow: tensor.weights }}
                  onClick={() => choose(tensor.name)}
                />
              ))}
            </div>
          ))}
        </div>
        <p className="row weight-parts">
          {partNames.map((part, index) => {
            const weights = total(tensors.filter((tensor) => tensor.part === part));
            return (
              weights > 0 && (
                <span key={part} data-series={index}>
                  {PARTS[part]} <b>{roughCount(weights)}</b>
                </span>
              )
            );
          })}
        </p>
      </div>
      <div className="stack">
        <select aria-label={t`A tensor`} value={chosen?.name} onChange={(event) => choose(event.target.value)}>
          {tensors.map((tensor) => (
            <option key={tensor.name}>{tensor.name}</option>
          ))}
        </select>
        {chosen && <Patch tensor={chosen} />}
      </div>
    </div>
  );
}
