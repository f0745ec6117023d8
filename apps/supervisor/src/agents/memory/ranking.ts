// Relevance comes first: together these can take no more than a fifth off a score, however old a memory is.
const IMPORTANCE_WEIGHT = 0.12;
const FRESHNESS_WEIGHT = 0.08;

/** Below this cosine, two texts are unrelated under any model. */
const MIN_COSINE = 0.1;

/** The factor by which a relevance is multiplied. Both arguments are from 0 to 1. */
export function rankFactor(importance: number, freshness: number): number {
  return 1 - IMPORTANCE_WEIGHT * (1 - importance) - FRESHNESS_WEIGHT * (1 - freshness);
}

export function freshness(ageMs: number, halfLifeMs: number): number {
  return 0.5 ** (Math.max(0, ageMs) / halfLifeMs);
}

export interface Hit {
  seq: number;
  score: number;
}

export interface Match extends Hit {
  collectionId: number;
}

/** Scales scores so that `floor` becomes 0 and the best becomes `share`. */
function scaled(matches: Match[], floor: number, share: number): Match[] {
  const top = Math.max(...matches.map(({ score }) => score));
  return matches.map((match) => ({ ...match, score: (share * (match.score - floor)) / (top - floor) }));
}

/** One relevance from 0 to 1 for each memory, out of its BM25 score and its cosine. */
export function fuse(byWords: Match[], byMeaning: Match[]): Match[] {
  const related = byMeaning.filter(({ score }) => score > MIN_COSINE);
  const share = byWords.length > 0 && related.length > 0 ? 0.5 : 1;
  // Models differ widely in the cosine of unrelated texts, so it is taken from the weakest that was found.
  const floor = 0.9 * Math.min(...related.map(({ score }) => score));
  const fused = new Map<string, Match>();
  for (const match of [...scaled(byWords, 0, share), ...scaled(related, floor, share)]) {
    const key = `${match.collectionId} ${match.seq}`;
    fused.set(key, { ...match, score: match.score + (fused.get(key)?.score ?? 0) });
  }
  return [...fused.values()];
}
