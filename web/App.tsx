import type { ReactNode } from "react";

import { Loading } from "./wall/Loading";
import { Connected } from "./wall/Connected";
import { Wall } from "./wall/Wall";

export const App = (): ReactNode => <Connected wall={<Wall />} WithoutModel={Loading} />;
