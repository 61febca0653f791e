import { createContext, useContext } from "react";

import type { BookTable } from "../api/book";
import type { Collection } from "../api/roleplay";
import type { Dials, DialTable, Model } from "../api/types";
import type { Feed } from "./feed";
import type { Actions } from "./useActions";
import type { Choices, Choose } from "./useChoices";
import type { Focus } from "./useFocus";
import type { LeashChoice } from "./useLeash";
import type { List } from "./useList";
import type { Presets } from "./usePresets";
import type { Room } from "./useRoom";

/** What every part of the wall works from. */
export interface WallState {
  feed: Feed;
  /** Fetches the tokens of a stored answer. */
  fill: (id: number) => void;
  model: Model;
  bookTable: BookTable;
  leash: LeashChoice;
  room: Room;
  table: DialTable;
  choices: Choices;
  choose: Choose;
  setDials: (dials: Dials) => void;
  presets: Presets;
  collection: List<Collection>;
  focus: Focus;
  actions: Actions;
}

export const WallContext = createContext<WallState | undefined>(undefined);

export function useWall(): WallState {
  const state = useContext(WallContext);
  if (!state) throw new Error("This part must be inside the wall.");
  return state;
}
