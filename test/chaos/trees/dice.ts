import { createHash } from 'node:crypto';

/** Random choices that depend only on the seed and the name, so that one user of them cannot disturb another. */
export class Dice {
  private throws = 0;

  constructor(
    private readonly seed: number,
    private readonly name: string,
  ) {}

  /** A whole number; both ends are included. */
  between(least: number, most: number) {
    const hash = createHash('sha256').update(`${this.seed} ${this.name} ${this.throws++}`).digest();
    return least + (hash.readUInt32BE() % (most - least + 1));
  }

  shuffled<Item>(items: Item[]) {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]);
  }
}
