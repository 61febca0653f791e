import type { ReactNode } from "react";

import { Connected } from "./Connected";
import { Wall } from "./wall/Wall";

export const App = (): ReactNode => <Connected Wall={Wall} />;
