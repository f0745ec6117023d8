// Turns bids, or a leader's choice, into routing advice. It quotes no agent's text, since `routing` is not encrypted.
import type { AllocationReply } from '#protocol';
import type { Advice } from '../../fleet/index.js';
import type { NoReplyReason } from './allocation-requester.js';

/** An agent's reply about one task, or why there is none. */
export type AgentResponse =
  { reply: AllocationReply | undefined } | { noReply: NoReplyReason | 'is offline' | 'has no bid()' };

function describeBid(response: AgentResponse): string {
  if ('noReply' in response) return response.noReply;
  const { reply = null } = response;
  if (reply === null) return 'abstained';
  if (typeof reply === 'number') return `bid ${reply}`;
  return typeof reply === 'object' && reply.fault === 'threw'
    ? 'threw an error'
    : 'gave a bid that is not a finite number';
}

export function adviceFromBids(responses: Map<string, AgentResponse>): Advice {
  const summary = [...responses].map(([name, response]) => `"${name}" ${describeBid(response)}`).join(', ');
  const bids = [...responses].flatMap(([name, response]) =>
    'reply' in response && typeof response.reply === 'number' ? { name, cost: response.reply } : [],
  );
  if (bids.length === 0) return { why: `The auction had no bid (${summary}).` };

  const lowest = Math.min(...bids.map(({ cost }) => cost));
  const among = bids.filter(({ cost }) => cost === lowest).map(({ name }) => name);
  const ending = among.length === 1 ? `"${among.join()}" won.` : 'The tie went to the less loaded.';
  return { among, why: `In the auction, ${summary}. ${ending}` };
}

function describeNoChoice(response: AgentResponse): string {
  if ('noReply' in response) return response.noReply;
  const { reply = null } = response;
  if (reply === null) return 'named nobody';
  return typeof reply === 'object' && reply.fault === 'threw'
    ? 'threw an error'
    : 'named no member that can do it';
}

export function adviceFromLeader(
  leader: string,
  cluster: string,
  members: string[],
  response: AgentResponse,
): Advice {
  const who = `The leader of the cluster "${cluster}", "${leader}",`;
  const chosen = 'reply' in response ? members.find((name) => name === response.reply) : undefined;
  if (chosen) return { among: [chosen], why: `${who} chose "${chosen}".` };
  return { why: `${who} ${describeNoChoice(response)}, so the supervisor chose.` };
}
