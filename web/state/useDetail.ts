import { useMemo } from "react";

import type { Address, ViewName } from "./address";
import { type Detail, type DetailName, DETAILS, type Plain, plain, type ValueOf, withValue } from "./details";
import { changeDetails, useLooking } from "./looking";

const detailCalled = <Name extends DetailName>(name: Name): Detail<ValueOf<Name>> =>
  DETAILS[name] as Detail<ValueOf<Name>>;

/** Sets a detail of the view that is open, or of `view` for when that is next opened. */
export function setDetail<Name extends DetailName>(name: Name, value: ValueOf<Name>, view?: ViewName): void {
  changeDetails((details) => withValue(details, name, detailCalled(name), value), view);
}

/** Like `useState`, but the value is kept in the address. */
export function useDetail<Name extends DetailName>(name: Name): [ValueOf<Name>, (value: ValueOf<Name>) => void] {
  const text = useLooking(({ details }) => details[name]);
  const value = useMemo(
    () => (text === undefined ? detailCalled(name).usual : detailCalled(name).read(text)),
    [name, text],
  );
  return [value, (next) => setDetail(name, next)];
}

export interface Linked<State> {
  state: State;
  set: (change: Partial<State>) => void;
}

/** A lab's own details, with their usual values. */
export function labState<State extends Record<string, Plain>>(usual: State, details: Address["details"]): State {
  const read = ([name, value]: [string, Plain]): [string, Plain] => {
    const text = details[name];
    return [name, text === undefined ? value : plain("view", value).read(text)];
  };
  return Object.fromEntries(Object.entries(usual).map(read)) as State;
}

export function useLabState<State extends Record<string, Plain>>(usual: State): Linked<State> {
  const details = useLooking((looking) => looking.details);
  const lab = useLooking((looking) => looking.section);
  const state = useMemo(() => labState(usual, details), [details, usual]);

  function set(change: Partial<State>): void {
    // A slow task may end after the user has left its lab.
    if (useLooking.getState().section !== lab) return;
    const write = (sum: Address["details"], [name, value]: [string, Plain]): Address["details"] =>
      withValue(sum, name, plain("view", usual[name] ?? ""), value);
    changeDetails((before) => Object.entries(change as State).reduce(write, before));
  }
  return { state, set };
}
