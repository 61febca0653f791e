import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import type { ReactNode } from "react";

import { labApi, type Spot } from "../api/labs";
import { Fold } from "../shared/Fold";
import { count, percent } from "../shared/format";
import { OddsBar } from "../shared/OddsBar";
import { Problem } from "../shared/Problem";
import { Stepper } from "../shared/Stepper";
import { TokenLabel, TokenName } from "../shared/TokenLabel";
import { useDetail } from "../state/useDetail";
import { useReply } from "../state/useReply";
import { LayerCurves } from "./LayerCurves";
import { LensGrid } from "./LensGrid";

/** The guesses after each layer, so that people can watch the answer form. */
export function Lens({ spot }: { spot: Spot }): ReactNode {
  const { reply, error, waiting } = useReply(spot, labApi.lens);
  const [chosen, setChosen] = useDetail("after_layer");
  if (!reply)
    return error ? (
      <Problem>{error}</Problem>
    ) : (
      <p className="finding quiet" aria-busy>{t`Running this token through the layers…`}</p>
    );

  const { token, layers } = reply;
  const at = layers[chosen] ? chosen : layers.length - 1;
  const layer = layers[at];
  return (
    <div className="lens" aria-busy={waiting}>
      <LayerCurves lens={reply} />
      <Fold name="layers" title={t`Each layer's own favourite`}>
        <ol className="lens-layers" style={{ gridTemplateRows: `repeat(${Math.ceil(layers.length / 3)}, auto)` }}>
          {layers.map(({ top: [best] }, index) => (
            <li
              key={index}
              className={[best?.id === token.id && "found", index > at && "later"].filter(Boolean).join(" ")}
            >
              <button className="bare" aria-current={index === at} onClick={() => setChosen(index)}>
                <span className="small">{index}</span>
                <TokenLabel text={best?.text ?? ""} />
                <span className="small">{percent(best?.p ?? null)}</span>
              </button>
            </li>
          ))}
        </ol>
        <div className="row">
          <Stepper unit="layer" at={at} more={at + 1 < layers.length} everyMs={350} onMove={setChosen} />
          <span>
            <Trans>
              After layer {at}, <TokenName text={token.text} /> is number {count(layer?.rank ?? 0)}.
            </Trans>
          </span>
        </div>
        <ol className="lens-top">
          {layer?.top.map(({ id, text, p }) => (
            <li key={id}>
              <TokenLabel text={text} />
              <OddsBar p={p} />
            </li>
          ))}
        </ol>
        <p className="small">{t`Each row is the model's favourite if it stopped there. Only the last is its real guess. Earlier layers were never trained to be read like this, so nonsense there does not prove that they know nothing.`}</p>
      </Fold>
      {"answer" in spot && <LensGrid place={spot} />}
    </div>
  );
}
