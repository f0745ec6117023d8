import { hash } from 'node:crypto';
import type { Context } from '../context.js';
import type { Duration } from '../duration.js';
import type { Peer } from './peer-context.js';

export interface Invitation {
  /** The capabilities to cover. */
  needs: string[];
  /** Agents get `{needs, purpose}`, and return true to join. */
  purpose?: unknown;
  /** Where to ask; `invitations` by default. */
  channel?: string;
  timeout?: Duration;
}

export interface Team {
  /** `team.ID`. Only the members and the agent that formed it get its messages. Null if `missing` has any. */
  channel: string | null;
  members: { name: string; covers: string[] }[];
  /** What no volunteer has. */
  missing: string[];
}

/** Greedy set cover, which gives a small team, though not always the smallest. */
export function cover(needs: string[], volunteers: Peer[]): Omit<Team, 'channel'> {
  const members: Team['members'] = [];
  let missing = [...new Set(needs)];
  for (;;) {
    const offers = volunteers.map(({ name, capabilities }) => ({
      name,
      covers: missing.filter((need) => capabilities.includes(need)),
    }));
    const [best] = offers.sort((a, b) => b.covers.length - a.covers.length);
    if (!best?.covers.length) return { members, missing };
    members.push(best);
    missing = missing.filter((need) => !best.covers.includes(need));
  }
}

/** Asks for volunteers, picks some that cover `needs` between them, and gives them a channel of their own. */
export async function formTeam(ctx: Context, name: string, invitation: Invitation): Promise<Team> {
  const { needs, purpose = null, channel: askedOn = 'invitations', timeout } = invitation;
  const answers = await ctx.ask(name, askedOn, { needs, purpose }, { timeout });
  const willing = answers.filter(({ data }) => data === true).map(({ from }) => from);
  const peers = await ctx.peers(`${name}/peers`);
  const team = cover(
    needs,
    peers.filter((peer) => willing.includes(peer.name)),
  );
  if (team.missing.length > 0) return { channel: null, ...team };

  // In a step of its own, so that a fork, which has another id, finds the channel that was opened.
  const channel = await ctx.step(`${name}/channel`, async ({ idempotencyKey }) => {
    const opened = `team.${hash('sha256', idempotencyKey).slice(0, 16)}`;
    await ctx.openChannel('open', opened, {
      members: [ctx.task.agent, ...team.members.map((member) => member.name)],
    });
    return opened;
  });
  return { channel, ...team };
}
