import type { MemoryKind } from '#protocol';
import { type Hit, worth } from '../ranking.js';
import { type Block, BLOCK_SIZE, countIn, ENTRY_BYTES, hasSubject, kindIn, lengthIn } from './postings.js';

// Memories are short, and a longer one tends to say more and not the same again, so length counts for little.
const K1 = 0.9;
const B = 0.4;
/** In a conversation, the answer often follows the turn that has the question's words. */
const FROM_NEIGHBOUR = 0.3;

export type Admits = (seq: number, kind: MemoryKind, hasSubject: boolean) => boolean;

/** For each place in a block. */
interface Tally {
  scores: Float32Array;
  flags: Uint8Array;
  importances: Uint8Array;
}

export const rarity = (matches: number, total: number) =>
  Math.log(1 + (Math.max(0, total - matches) + 0.5) / (matches + 0.5));

const isTurn = (flags: number) => kindIn(flags) === 'message' || kindIn(flags) === 'observation';

/** The exact BM25 score of every memory on one shelf that has a term of the query. */
export class Bm25 {
  private readonly tallies = new Map<number, Tally>();
  /** By the byte that stands for a length. */
  private readonly damping: Float32Array;

  constructor(meanLength: number) {
    this.damping = Float32Array.from(
      { length: 256 },
      (_, byte) => K1 * (1 - B + (B * lengthIn(byte)) / meanLength),
    );
  }

  add(blocks: Block[], weight: number): void {
    for (const { block, entries } of blocks) {
      const { scores, flags, importances } = this.tallyOf(block);
      for (let at = 0; at < entries.length; at += ENTRY_BYTES) {
        const place = entries[at] ?? 0;
        const count = countIn((flags[place] = entries[at + 1] ?? 0));
        const damping = this.damping[entries[at + 2] ?? 0] ?? K1;
        scores[place] = (scores[place] ?? 0) + (weight * count * (K1 + 1)) / (count + damping);
        importances[place] = entries[at + 3] ?? 0;
      }
    }
  }

  /** Among equals it takes the more important, and then the newer. */
  best(limit: number, admits: Admits): Hit[] {
    const hits: (Hit & { rank: number })[] = [];
    let floor = 0;
    const prune = () => {
      hits.sort((a, b) => b.rank - a.rank || b.seq - a.seq).splice(limit);
      floor = hits[limit - 1]?.rank ?? 0;
    };
    for (const [block, { scores, flags, importances }] of [...this.tallies].sort(([a], [b]) => b - a)) {
      for (let place = BLOCK_SIZE - 1; place >= 0; place--) {
        const own = scores[place] ?? 0;
        if (own === 0) continue;
        const seq = block * BLOCK_SIZE + place;
        const flag = flags[place] ?? 0;
        const context = isTurn(flag) ? Math.max(this.turnScore(seq - 1), this.turnScore(seq + 1)) : 0;
        const score = own + FROM_NEIGHBOUR * context;
        const rank = score * worth((importances[place] ?? 0) / 255, 1);
        if (rank <= floor || !admits(seq, kindIn(flag), hasSubject(flag))) continue;
        if (hits.push({ seq, score, rank }) === 4 * limit) prune();
      }
    }
    prune();
    return hits;
  }

  private turnScore(seq: number): number {
    const tally = this.tallies.get(Math.floor(seq / BLOCK_SIZE));
    const place = seq % BLOCK_SIZE;
    return tally && isTurn(tally.flags[place] ?? 0) ? (tally.scores[place] ?? 0) : 0;
  }

  private tallyOf(block: number): Tally {
    const tally = this.tallies.get(block) ?? {
      scores: new Float32Array(BLOCK_SIZE),
      flags: new Uint8Array(BLOCK_SIZE),
      importances: new Uint8Array(BLOCK_SIZE),
    };
    this.tallies.set(block, tally);
    return tally;
  }
}
