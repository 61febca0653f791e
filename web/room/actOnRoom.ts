import { once } from "../shared/once";
import { attempt } from "../state/problem";
import { refreshRoom } from "../state/room";

/** Does one of the presenter's acts once, however often it is clicked, and then shows the room as it has become. */
export function actOnRoom(name: string, act: () => Promise<unknown>): void {
  void once(name, () => attempt(act().finally(refreshRoom)));
}
