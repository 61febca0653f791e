import { type ComponentType, type ReactNode, useEffect, useState } from "react";

import { NOT_FETCHED } from "../api/workerMessages";
import { Problem } from "./Problem";

/** A view whose code is fetched when it is first shown. React's `lazy` would hold it back for 300 ms. */
export function fetchedLater<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Failed = (): ReactNode => <Problem>{NOT_FETCHED}</Problem>;
  let fetched: { View: ComponentType<Props> } | undefined;
  return function Later(props: Props): ReactNode {
    const [shown, setShown] = useState(fetched);
    useEffect(() => {
      if (shown) return;
      load().then(
        (View) => setShown((fetched = { View })),
        () => setShown({ View: Failed }),
      );
    }, [shown]);
    return shown ? <shown.View {...props} /> : <div aria-busy />;
  };
}
