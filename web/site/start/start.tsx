// Starts the site: checks the browser, takes the tab's turn, and connects the page to its worker.
import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";

import { connectTo, tellWorker, useWorker } from "../../api/worker";

import { inWords } from "../../language/sentences";
import { isTooOld, TooOld } from "../../shared/TooOld";
import { onNewModel } from "../../state/server";
import { Connected } from "../../wall/Connected";
import { Doorstep } from "../Doorstep";
import { SiteNotices } from "../SiteNotices";
import { isolate, keepForOffline } from "./offline";
import { isOpenElsewhere, serveOtherTabs, takeOver } from "./tabs";
import { useWall } from "./useWall";

const MOST_THREADS = 4;
// A module with one function, which splats a number into a vector.
const SIMD_MODULE = "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x0f\x0b";

const base = new URL(".", location.href).href;

function Away({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="site-away">
      <h1>See It Think</h1>
      {children}
    </main>
  );
}

function Site(): ReactNode {
  const stopped = useWorker((state) => state.stopped);
  const wall = useWall(<SiteNotices />);
  if (!stopped) return <Connected wall={wall} WithoutModel={Doorstep} />;
  return stopped.why ? (
    <Away>
      <p role="alert">
        {t`The engine has stopped.`} {inWords(stopped.why)}
      </p>
      <p>{t`What was saved is still there.`}</p>
      <button className="main" onClick={() => location.reload()}>
        {t`Start again`}
      </button>
    </Away>
  ) : (
    <Away>
      <p role="status">{t`It is open in another tab. Only one tab at a time can run the model and save conversations.`}</p>
      <button className="main" onClick={() => void takeOver(base).then(() => location.reload())}>
        {t`Use it here`}
      </button>
    </Away>
  );
}

function hasSimd(): boolean {
  return (
    typeof WebAssembly === "object" && WebAssembly.validate(Uint8Array.from(SIMD_MODULE, (byte) => byte.charCodeAt(0)))
  );
}

function threadCount(): number {
  const asked = Math.floor(Number(new URLSearchParams(location.search).get("threads")));
  // WebKitGTK calls a page isolated, and yet has no shared memory.
  const canShare = crossOriginIsolated && typeof SharedArrayBuffer === "function";
  return canShare ? Math.min(asked > 0 ? asked : navigator.hardwareConcurrency, MOST_THREADS) : 1;
}

export async function start(): Promise<ReactNode> {
  if (isTooOld()) {
    return (
      <Away>
        <TooOld />
      </Away>
    );
  }
  if (!hasSimd()) {
    return (
      <Away>
        <p role="alert">
          {t`This browser lacks WebAssembly with SIMD, which the engine needs. A strict security mode may have turned it off.`}
        </p>
      </Away>
    );
  }
  const [, elsewhere] = await Promise.all([isolate(base), isOpenElsewhere(base)]);
  if (elsewhere) {
    useWorker.setState({ stopped: { why: undefined } });
  } else {
    connectTo(new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" }));
    tellWorker({ type: "start", base, threads: threadCount() });
    serveOtherTabs(base);
    onNewModel(() => void keepForOffline(base));
  }
  return <Site />;
}
