import { Injectable } from '@nestjs/common';
import { type ChannelMessage, DIRECT, type Manifest, matches, Refusal } from '#protocol';
import {
  BacklogLimit,
  budgetOfRoot,
  idempotencyMismatch,
  type NewTask,
  TaskCounts,
  type TreeTransaction,
  TreeTransactions,
} from '../../engine/index.js';
import { Catalog } from '../../fleet/index.js';
import { Batcher, isDuplicate } from '../../platform/index.js';
import { ChannelWatchers } from './channel-watchers.js';
import { keyOf, MessageStore, type NumberedPost } from './message-store.js';
import { deliveryOf, type Post, postOf, type Sender } from './post.js';
import { PublishRate } from './publish-rate.js';
import { membersAmong, Subscriptions } from './subscriptions.js';

/** A message, and the agents that are to get it. */
export interface Publication {
  post: Post;
  recipients: Manifest[];
  /** The channel that they are told of, if not the one that keeps it. */
  arrivesOn?: string;
  /** Its data is worked out anew for a repeat, and may then differ. The first still stands. */
  isComputed?: boolean;
}

/** Stores messages with a task for each recipient, in one commit. Once it has answered, none can be lost. */
@Injectable()
export class Publisher {
  private readonly publishing = new Batcher(
    (publications: Publication[]) => this.trees.run((change) => this.store(change, publications)),
    ({ post, recipients }) => post.json.length * (recipients.length + 1),
  );

  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly messages: MessageStore,
    private readonly catalog: Catalog,
    private readonly rate: PublishRate,
    private readonly backlog: BacklogLimit,
    private readonly trees: TreeTransactions,
    private readonly watchers: ChannelWatchers,
  ) {}

  publish(sender: Sender, channel: string, data: unknown): Promise<ChannelMessage> {
    return this.submit(this.prepare(sender, channel, data));
  }

  submit(publication: Publication): Promise<ChannelMessage> {
    return this.once(publication, () => this.publishing.add(publication));
  }

  async send(sender: Sender, agent: string, data: unknown): Promise<ChannelMessage> {
    if (!this.catalog.get(agent)) await this.catalog.refresh();
    const manifest = this.catalog.get(agent)?.manifest;
    if (!manifest) throw new Refusal('unknown_agent', this.catalog.describeUnknown(agent));
    if (!manifest.handlers.on.some((pattern) => matches(pattern, DIRECT))) {
      throw new Refusal(
        'conflict',
        `The agent "${agent}" takes no direct messages. Give it on: { ${DIRECT}(message) {…} }.`,
      );
    }
    const post = postOf(sender, `${DIRECT}.${agent}`, data);
    return this.submit({ post, recipients: [manifest], arrivesOn: DIRECT });
  }

  /** A sender does not get its own. */
  prepare(sender: Sender, channel: string, data: unknown): Publication {
    const recipients = this.subscriptions.to(channel).filter(({ name }) => name !== sender.origin?.agent);
    return { post: postOf(sender, channel, data), recipients };
  }

  /** Admits a message and calls `commit`. If that fails and its idempotency key has been used, it gives that message. */
  async once(
    { post, recipients, isComputed = post.origin !== undefined }: Publication,
    commit: () => Promise<ChannelMessage | Refusal | undefined>,
  ): Promise<ChannelMessage> {
    const { tenant, origin, idempotencyKey: key } = post;
    if (origin) this.rate.admit(tenant, origin.agent);
    try {
      await this.backlog.admit(tenant, recipients.length);
      const message = await commit();
      if (!message || message instanceof Refusal) throw message ?? new RangeError('A message was not stored');
      this.watchers.announce(post);
      return message;
    } catch (error) {
      const mayBeRepeat = key !== undefined && (isDuplicate(error) || error instanceof Refusal);
      const earlier = mayBeRepeat && (await this.messages.withKey(tenant, key));
      if (!earlier) throw error;
      const isSame =
        earlier.channel === post.channel && (isComputed || JSON.stringify(earlier.data) === post.json);
      if (!isSame) throw idempotencyMismatch(key);
      return earlier;
    }
  }

  /** It must come first in its transaction. A message that its sender's budget has no room for is refused by itself. */
  async store(change: TreeTransaction, publications: Publication[]): Promise<(ChannelMessage | Refusal)[]> {
    const { sql } = change;
    const posts = publications.map(({ post }) => post);
    const counts = await TaskCounts.lock(
      sql,
      posts.flatMap(({ origin }) => origin ?? []),
    );
    const channels = await this.messages.lock(sql, posts);

    const deliveries: NewTask[] = [];
    const results = publications.map(({ post, recipients, arrivesOn }): NumberedPost | Refusal => {
      const channel = channels.get(keyOf(post)) ?? { seq: 0, members: null };
      const agents = membersAmong(recipients, channel.members);
      const exhausted = post.origin && counts.charge(post.origin, agents.length);
      if (exhausted)
        return new Refusal('budget_exhausted', `The message is over its sender's budget. ${exhausted}`);
      for (const agent of agents) {
        const delivery = deliveryOf(post, agent, {
          channel: arrivesOn,
          thread: `channel ${arrivesOn ?? post.channel}`,
        });
        if (post.origin) delivery.budget = budgetOfRoot(undefined, post.origin);
        deliveries.push(delivery);
      }
      return { ...post, seq: ++channel.seq };
    });

    await counts.save();
    const at = await this.messages.append(
      sql,
      results.flatMap((result) => (result instanceof Refusal ? [] : result)),
    );
    await change.insert(deliveries);
    return results.map((result) => {
      if (result instanceof Refusal) return result;
      const { id, channel, seq, from, json } = result;
      return { id, channel, seq, from, data: JSON.parse(json) as unknown, createdAt: at.toISOString() };
    });
  }
}
