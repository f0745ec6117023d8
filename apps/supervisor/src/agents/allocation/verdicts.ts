// What bids, and a leader's word, mean for one task. Nothing that an agent wrote is quoted: `routing` is not encrypted.
import type { AllocationReply } from '#protocol';
import type { Advice } from '../../fleet/index.js';
import type { Silence } from './consultations.js';

/** An agent's opinion on one task, or why there is none. */
export type Word =
  { opinion: AllocationReply | undefined } | { silence: Silence | 'is offline' | 'has no bid()' };

function describeBid(word: Word): string {
  if ('silence' in word) return word.silence;
  const { opinion = null } = word;
  if (opinion === null) return 'abstained';
  if (typeof opinion === 'number') return `bid ${opinion}`;
  return typeof opinion === 'object' && opinion.fault === 'threw'
    ? 'threw an error'
    : 'gave a bid that is not a finite number';
}

export function afterAuction(words: Map<string, Word>): Advice {
  const told = [...words].map(([name, word]) => `"${name}" ${describeBid(word)}`).join(', ');
  const bids = [...words].flatMap(([name, word]) =>
    'opinion' in word && typeof word.opinion === 'number' ? { name, cost: word.opinion } : [],
  );
  if (bids.length === 0) return { why: `The auction had no bid (${told}).` };

  const lowest = Math.min(...bids.map(({ cost }) => cost));
  const among = bids.filter(({ cost }) => cost === lowest).map(({ name }) => name);
  const ending = among.length === 1 ? `"${among.join()}" won.` : 'The tie went to the less loaded.';
  return { among, why: `In the auction, ${told}. ${ending}` };
}

function describeLapse(word: Word): string {
  if ('silence' in word) return word.silence;
  const { opinion = null } = word;
  if (opinion === null) return 'named nobody';
  return typeof opinion === 'object' && opinion.fault === 'threw'
    ? 'threw an error'
    : 'named no member that can do it';
}

export function afterLeader(leader: string, cluster: string, members: string[], word: Word): Advice {
  const who = `The leader of the cluster "${cluster}", "${leader}",`;
  const chosen = 'opinion' in word ? members.find((name) => name === word.opinion) : undefined;
  if (chosen) return { among: [chosen], why: `${who} chose "${chosen}".` };
  return { why: `${who} ${describeLapse(word)}, so the supervisor chose.` };
}
