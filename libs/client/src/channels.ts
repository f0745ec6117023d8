import type { Channel, ChannelMessage, ChannelRequest, Page } from '#protocol';
import type { CallOptions, PageOptions, SubmitOptions } from './options.js';
import { type Routes, submission } from './routes.js';
import { readStream } from './sse.js';

export interface PublishOptions extends SubmitOptions {
  /** Whom it is about. Its subscriber tasks inherit that, and it is erased with them. */
  subject?: string;
}

const channelPath = (channel: string, rest = '') => `/v1/channels/${encodeURIComponent(channel)}${rest}`;

export class Channels {
  constructor(private readonly routes: Routes) {}

  /** Resolves once the message is stored, with a task for each subscriber. */
  publish(channel: string, data: unknown, options: PublishOptions = {}): Promise<ChannelMessage> {
    return this.routes.call(
      submission(channelPath(channel, '/messages'), { data, subject: options.subject }, options),
      options,
    );
  }

  /** To one agent, whose `on.direct` gets it. */
  send(agent: string, data: unknown, options: PublishOptions = {}): Promise<ChannelMessage> {
    const path = `/v1/agents/${encodeURIComponent(agent)}/messages`;
    return this.routes.call(submission(path, { data, subject: options.subject }, options), options);
  }

  /** Oldest first. */
  history<Data = unknown>(channel: string, options: PageOptions = {}): Promise<Page<ChannelMessage<Data>>> {
    return this.routes.page(channelPath(channel, '/messages'), options);
  }

  /** Each message after `cursor` once and in order, for ever, across broken connections and restarts. */
  async *follow<Data = unknown>(
    channel: string,
    options: CallOptions & { cursor?: number } = {},
  ): AsyncGenerator<ChannelMessage<Data>> {
    const { transport } = this.routes;
    const retries = transport.retriesFor(options);
    let { cursor } = options;
    for (;;) {
      const call = this.routes.scoped(
        { path: channelPath(channel, '/messages'), query: { follow: true, cursor } },
        options,
      );
      try {
        for await (const events of readStream(transport, call)) {
          retries.reset();
          for (const { data } of events) {
            const message = JSON.parse(data) as ChannelMessage<Data>;
            cursor = message.seq;
            yield message;
          }
        }
      } catch (error) {
        await retries.after(transport.explain(error));
      }
    }
  }

  list(options: PageOptions = {}): Promise<Page<Channel>> {
    return this.routes.page('/v1/channels', options);
  }

  get(channel: string, options: CallOptions = {}): Promise<Channel> {
    return this.routes.call({ path: channelPath(channel) }, options);
  }

  put(channel: string, request: ChannelRequest, options: CallOptions = {}): Promise<Channel> {
    return this.routes.call({ method: 'PUT', path: channelPath(channel), body: request }, options);
  }

  delete(channel: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: channelPath(channel) }, options);
  }
}
