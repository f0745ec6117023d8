import { randomUUID } from 'node:crypto';
import {
  type BoardEntry,
  type ChannelMessage,
  DIRECT,
  matches,
  openChannelSchema,
  roomChannel,
  type TaskInfo,
} from '#protocol';
import { stringifyExactly } from '#util/json-values';
import { messageOf } from '#util/text';
import { parseRequest } from '#validation/parse';
import type { AttemptClient } from '../attempt-client.js';
import { AttemptError } from '../failure.js';
import type { Peer } from '../peers/peer-context.js';

export interface PeerOptions {
  /** The board's values at the start, by key. */
  board?: Record<string, unknown>;
  /** The keys that other tasks have claimed. */
  claimed?: string[];
  /** The agents that are online. */
  peers?: (Pick<Peer, 'name'> & Partial<Peer>)[];
}

/** Refuses what the client would. `root` is the value's field in the client's request. */
function copyOf<Value>(value: Value, root: string): Value {
  try {
    return JSON.parse(stringifyExactly(value, root)) as Value;
  } catch (error) {
    throw new AttemptError('invalid_input', messageOf(error), false);
  }
}

const publishable = (channel: string) =>
  matches(roomChannel('*'), channel) ? channel : parseRequest(openChannelSchema, channel);

/** The channels, the board and the claims of one trial. */
export class InMemoryPeers {
  /** A direct message is on `direct.AGENT`. */
  readonly published: Pick<ChannelMessage, 'channel' | 'data'>[] = [];
  readonly values: Map<string, unknown>;
  /** By key, the id of the task that has won it. */
  private readonly claims = new Map<string, string>();

  constructor(private readonly options: PeerOptions) {
    this.values = new Map(Object.entries(copyOf(options.board ?? {}, 'board')));
  }

  clientFor({
    id,
    agent: from,
  }: Pick<TaskInfo, 'id' | 'agent'>): Pick<AttemptClient, 'channels' | 'board' | 'claims' | 'agents'> {
    const { claimed = [], peers = [] } = this.options;
    const online = peers.map((peer) => ({
      description: '',
      capabilities: [],
      status: 'online' as const,
      ...peer,
    }));
    return {
      channels: {
        publish: (channel, data) => this.keep(from, publishable(channel), data),
        send: (agent, data) => this.keep(from, `${DIRECT}.${agent}`, data),
        put: (name, { members }) => Promise.resolve({ name, members, seq: 0, subscribers: [] }),
      },
      board: {
        get: <Value>(key: string) =>
          Promise.resolve(this.values.has(key) ? this.entryOf<Value>(from, key) : undefined),
        update: async <Value>(key: string, merge: (current: Value | undefined) => Value | Promise<Value>) => {
          this.values.set(key, copyOf(await merge(this.values.get(key) as Value | undefined), 'value'));
          return this.entryOf<Value>(from, key);
        },
      },
      claims: { take: (key) => Promise.resolve(!claimed.includes(key) && this.claim(key, id)) },
      agents: () => Promise.resolve({ items: online, next: null }),
    };
  }

  releaseClaims(taskId: string): void {
    for (const [key, holder] of this.claims) if (holder === taskId) this.claims.delete(key);
  }

  private claim(key: string, taskId: string): boolean {
    if (!this.claims.has(key)) this.claims.set(key, taskId);
    return this.claims.get(key) === taskId;
  }

  private keep(from: string, channel: string, data: unknown): Promise<ChannelMessage> {
    const seq = this.published.push({ channel, data: copyOf(data, 'data') });
    return Promise.resolve({
      id: randomUUID(),
      channel,
      seq,
      from,
      data,
      createdAt: new Date().toISOString(),
    });
  }

  private entryOf<Value>(from: string, key: string): BoardEntry<Value> {
    return {
      key,
      value: this.values.get(key) as Value,
      version: 1,
      from,
      updatedAt: new Date().toISOString(),
    };
  }
}
