import { type Message, MessageFlags, RESTJSONErrorCodes, type Webhook } from 'discord.js';
import { type BridgeContext, channelMessagesAfter, isAfter } from './bridge-context.js';
import { isRefusal, withRetries } from './failures.js';

export interface Post {
  username: string;
  content: string;
}

/**
 * Posts under any name, through the channel's one webhook. A webhook has no way to drop a repeat, so after a restart or
 * a post with no answer, the channel itself is read to see what arrived.
 */
export class Poster {
  private webhook?: Webhook;
  /** The webhook posts in the channel since the last confirmed one. Unset when they must be fetched again. */
  private arrived?: Message[];

  constructor(private readonly context: BridgeContext) {}

  /** Makes sure that `post` follows the message with the id `after`, once, and gives its id. */
  post(post: Post, after: string): Promise<string> {
    return withRetries(async () => {
      this.arrived ??= await this.readArrived(after);
      const isSame = ({ id, author, content }: Message) =>
        isAfter(id, after) && author.username === post.username && content === post.content;
      try {
        return (this.arrived.find(isSame) ?? (await this.send(post))).id;
      } catch (error) {
        this.arrived = undefined;
        throw error;
      }
    }, this.context.signal);
  }

  private async readArrived(after: string): Promise<Message[]> {
    const arrived: Message[] = [];
    for await (const message of channelMessagesAfter(this.context, after))
      if (message.webhookId) arrived.push(message);
    return arrived;
  }

  private async send(post: Post): Promise<Message> {
    const isNew = !this.webhook;
    this.webhook ??= await this.findWebhook();
    try {
      // With no preview, Discord fetches no address that a model wrote.
      return await this.webhook.send({ ...post, flags: MessageFlags.SuppressEmbeds });
    } catch (error) {
      if (isNew || !isRefusal(error) || error.code !== RESTJSONErrorCodes.UnknownWebhook) throw error;
      this.webhook = undefined;
      return this.send(post);
    }
  }

  /** A channel may have only 15, so the bot's own is used again. */
  private async findWebhook(): Promise<Webhook> {
    const { channel } = this.context;
    const webhooks = await channel.fetchWebhooks();
    const own = webhooks.find(({ owner, token }) => token !== null && owner?.id === channel.client.user.id);
    return own ?? channel.createWebhook({ name: 'God Mode' });
  }
}
