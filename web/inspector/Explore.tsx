import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { api } from "../api/client";
import type { ExploredNode } from "../api/types";
import { percent } from "../shared/format";
import { bandOf } from "../shared/sureness";
import { useDetail } from "../state/useDetail";
import type { Target } from "../state/useFocus";
import { useReply } from "../state/useReply";
import { BranchButton } from "./Branching";

const ROUNDS_AT_A_TIME = 4;
const MOST_ROUNDS = 16;

interface TreeProps {
  target: Target;
  nodes: ExploredNode[];
  parent: number | null;
  through: number[];
}

function childrenOf(nodes: ExploredNode[], parent: number | null): [number, ExploredNode][] {
  return [...nodes.entries()].filter(([, node]) => node.parent === parent);
}

/** A stretch with only one likely way on stays on one line. */
function Twig({ target, nodes, index, through }: Omit<TreeProps, "parent"> & { index: number }): ReactNode {
  const line: ExploredNode[] = [];
  let last = index;
  for (let next = [...nodes.entries()].slice(index, index + 1); next.length === 1; next = childrenOf(nodes, last)) {
    for (const [at, node] of next) {
      line.push(node);
      last = at;
    }
  }
  const path = [...through, ...line.map((node) => node.id)];
  return (
    <li>
      <div className="twig">
        {line.map((node, step) => (
          <span key={step} className={`chip ${bandOf(node.p)}`}>
            <BranchButton target={target} guess={node} through={path.slice(0, through.length + step)} />{" "}
            <small>{percent(node.p)}</small>
          </span>
        ))}
        <span className="push quiet">{percent(line.at(-1)?.p_path ?? 0)}</span>
      </div>
      <Tree target={target} nodes={nodes} parent={last} through={path} />
    </li>
  );
}

function Tree({ parent, ...shared }: TreeProps): ReactNode {
  const children = childrenOf(shared.nodes, parent);
  return (
    children.length > 0 && (
      <ul>
        {children.map(([index]) => (
          <Twig key={index} index={index} {...shared} />
        ))}
      </ul>
    )
  );
}

/** The likeliest ways on from this position, as a tree. */
export function Explore({ target }: { target: Target }): ReactNode {
  const [rounds, setRounds] = useDetail("rounds");
  const { reply, error, waiting } = useReply(rounds, (query) => api.explore(target, query));
  return (
    <>
      <p className="small">{t`The likeliest ways on from here, in the model's own odds. On the right are the odds of the whole path. Click a token to go on from it.`}</p>
      <div className="explore scrolls" aria-busy={waiting}>
        {error && <p className="problem">{error}</p>}
        {reply && <Tree target={target} nodes={reply.nodes} parent={null} through={[]} />}
      </div>
      <button disabled={waiting || rounds >= MOST_ROUNDS} onClick={() => setRounds(rounds + ROUNDS_AT_A_TIME)}>
        {waiting ? t`Asking the model…` : t`Grow further`}
      </button>
    </>
  );
}
