import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";

/** Every submission asks for the same streams. */
const starts = new LRUCache<string, number>({
  max: 1000,
  memoMethod: (name) => createHash("sha1").update(name).digest().readUInt32LE(),
});

/** A seeded generator. Each label gives its own stream, so a check's cases do not depend on which checks ran before. */
export class Random {
  #state: number;

  constructor(seed: number, label = "") {
    this.#state = starts.memo(`${seed}/${label}`);
  }

  /** An integer from 0 to `limit` - 1. */
  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * limit);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  /** A seed for one run of a program. */
  seed(): number {
    return this.below(2 ** 31);
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError("nothing to pick from");
    return items[this.below(items.length)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const remaining = [...items];
    return items.flatMap(() => remaining.splice(this.below(remaining.length), 1));
  }
}
