import type { ReactNode } from "react";

/** Whoever publishes the site says where its source is. */
declare const SOURCE_URL: string;

export function GetTheProgram(): ReactNode {
  return (
    <p className="small">
      Larger models, served engines, the room, the monitor and your own client need the program:{" "}
      {SOURCE_URL ? (
        <a href={SOURCE_URL} target="_blank" rel="noreferrer">
          get it here
        </a>
      ) : (
        <>
          type <code>make run</code> in See It Think's source
        </>
      )}
      .
    </p>
  );
}
