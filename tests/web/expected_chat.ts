// What a chat should be after each act, by the manual's rules. It is told each new answer, and never where it went.

export interface Turn {
  id: number;
  question: string;
  text: string;
  parent: Turn | undefined;
}

export class ExpectedChat {
  private readonly turns: Turn[] = [];
  last: Turn | undefined;
  temperature = 1;
  system = "Be brief.";

  get path(): Turn[] {
    return pathTo(this.last);
  }

  /** A follow-up, a retry, a branch or a kept experiment ends the chat, whatever came after its parent before. */
  add(turn: Turn): void {
    this.turns.push(turn);
    this.turns.sort((a, b) => a.id - b.id);
    this.last = turn;
  }

  versionsOf({ parent }: Turn): Turn[] {
    return this.turns.filter((other) => other.parent === parent);
  }

  /** Turning to another version shows the chat as far as it last went from there. */
  turnTo(version: Turn): void {
    this.last = this.turns.findLast((turn) => pathTo(turn).includes(version));
  }
}

export function pathTo(turn: Turn | undefined): Turn[] {
  return turn ? [...pathTo(turn.parent), turn] : [];
}

/** The same seed gives the same choices. It is Park and Miller's generator. */
export class Choices {
  private state: number;

  constructor(seed: number) {
    // Neighbouring seeds would start with nearly the same numbers.
    this.state = ((seed * 2_654_435_761) % 2_147_483_646) + 1;
  }

  below(limit: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return Math.floor((this.state / 2_147_483_647) * limit);
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
