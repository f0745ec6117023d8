import { type Message, MessageFlags, RESTJSONErrorCodes, type Webhook } from 'discord.js';
import { isRefusal, persist } from './failures.js';
import { channelAfter, isAfter, type Link } from './link.js';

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
  /** What webhooks have posted since the last post that is known of. Unset while that has to be read again. */
  private arrived?: Message[];

  constructor(private readonly link: Link) {}

  /** Makes sure that `post` follows the message with the id `after`, once, and gives its id. */
  post(post: Post, after: string): Promise<string> {
    return persist(async () => {
      this.arrived ??= await this.readArrived(after);
      const isSame = ({ id, author, content }: Message) =>
        isAfter(id, after) && author.username === post.username && content === post.content;
      try {
        return (this.arrived.find(isSame) ?? (await this.send(post))).id;
      } catch (error) {
        this.arrived = undefined;
        throw error;
      }
    }, this.link.signal);
  }

  private async readArrived(after: string): Promise<Message[]> {
    const arrived: Message[] = [];
    for await (const message of channelAfter(this.link, after)) if (message.webhookId) arrived.push(message);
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
    const { channel } = this.link;
    const webhooks = await channel.fetchWebhooks();
    const own = webhooks.find(({ owner, token }) => token !== null && owner?.id === channel.client.user.id);
    return own ?? channel.createWebhook({ name: 'God Mode' });
  }
}
