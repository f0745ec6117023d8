// A server on loopback that speaks Discord's REST API and gateway, for one server with one bot in it.
//
//   const discord = await DiscordServer.start();
//   stack.godmode(['discord', 'lounge', '--channel', discord.channel.id], { env: discord.variables() });
//   discord.say('Ada', 'Hello');
//   await discord.command('Ada', 'room status');
//
// `lines()` is what a reader of the channel sees, and `pings` every mention that would have notified somebody.
// `requests` has the REST calls as { route, body }; the routes are named in discord-server/routes.mjs.
// `before` and `after` are called with each, before and after it is carried out. They may be async, and may give
// { status, body, headers } to answer with instead, or 'cut' to drop the connection.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { Gateway } from './discord-server/gateway.mjs';
import { Refused, ROUTES } from './discord-server/routes.mjs';

const EPOCH = 1_420_070_400_000n;
const MENTIONS = { everyone: /@(everyone|here)/g, roles: /<@&\d+>/g, users: /<@!?\d+>/g };
const PERMISSIONS = {
  ViewChannel: 1n << 10n,
  SendMessages: 1n << 11n,
  ManageMessages: 1n << 13n,
  ReadMessageHistory: 1n << 16n,
  ManageWebhooks: 1n << 29n,
};

const bitsOf = (names) => String(names.reduce((bits, name) => bits | PERMISSIONS[name], 0n));

export class DiscordServer {
  token = `test-bot-token.${randomUUID()}`;
  /** Whether the Message Content intent is switched on for the bot. */
  allowsContent = true;
  /** The bot's. */
  permissions = ['ViewChannel', 'SendMessages', 'ReadMessageHistory', 'ManageWebhooks'];
  messages = [];
  webhooks = [];
  commands = {};
  interactions = new Map();
  requests = [];
  pings = [];
  before = () => undefined;
  after = () => undefined;
  #lastId = 0n;
  #people = new Map();
  #guildId = this.newId();
  #server = createServer((incoming, response) => void this.#serve(incoming, response));
  bot = { id: this.newId(), username: 'Bridge', discriminator: '0001', avatar: null, bot: true };
  channel = this.#channel('lounge', 0);
  otherChannel = this.#channel('off-topic', 0);
  category = this.#channel('Text channels', 4);
  channels = [this.channel, this.otherChannel, this.category];
  gateway = new Gateway(this, this.#server);

  static async start() {
    const discord = new DiscordServer();
    discord.#server.keepAliveTimeout = 0;
    await once(discord.#server.listen(0, '127.0.0.1'), 'listening');
    const host = `127.0.0.1:${discord.#server.address().port}`;
    return Object.assign(discord, { api: `http://${host}/api`, gatewayUrl: `ws://${host}` });
  }

  variables() {
    return { GODMODE_DISCORD_TOKEN: this.token, GODMODE_DISCORD_API: this.api };
  }

  get guild() {
    const id = this.#guildId;
    return {
      id,
      name: 'Test server',
      owner_id: '1',
      unavailable: false,
      joined_at: new Date().toISOString(),
      roles: [{ id, name: '@everyone', position: 0, permissions: bitsOf(this.permissions) }],
      members: [{ ...this.#member(), user: this.bot }],
      channels: this.channels,
      threads: [],
      emojis: [],
    };
  }

  /** A person by their display name. */
  person(name) {
    if (!this.#people.has(name)) {
      const username = `user${this.#people.size + 1}`;
      this.#people.set(name, {
        id: this.newId(),
        username,
        global_name: name,
        discriminator: '0',
        avatar: null,
      });
    }
    return this.#people.get(name);
  }

  /** A person writes. `fields` are those of Discord's message object. */
  say(name, content, fields = {}) {
    return this.add({ author: this.person(name), member: this.#member(), content, ...fields });
  }

  /** A person uses a slash command, such as `room status`. Resolves with { content, ephemeral }. */
  command(person, line, { permissions = [], channel = this.channel } = {}) {
    const [name, subcommand] = line.split(' ');
    const command = this.commands[name];
    if (!command?.options.some((option) => option.name === subcommand))
      throw new Error(`No command /${line}`);
    const token = randomUUID();
    const answered = new Promise((answer) => this.interactions.set(token, { answer }));
    this.gateway.dispatch('INTERACTION_CREATE', {
      id: this.newId(),
      type: 2,
      version: 1,
      token,
      application_id: this.bot.id,
      guild_id: this.#guildId,
      channel,
      channel_id: channel.id,
      member: { ...this.#member(), user: this.person(person), permissions: bitsOf(permissions) },
      data: { id: command.id, type: 1, name, options: [{ type: 1, name: subcommand, options: [] }] },
      app_permissions: bitsOf(this.permissions),
      locale: 'en-GB',
      entitlements: [],
      authorizing_integration_owners: { 0: this.#guildId },
    });
    return answered;
  }

  lines(channel = this.channel) {
    return this.messages
      .filter((message) => message.channel_id === channel.id)
      .map(({ author, content }) => ({ name: author.global_name ?? author.username, content }));
  }

  async stop() {
    this.gateway.stop();
    this.#server.closeAllConnections();
    await new Promise((resolve) => this.#server.close(resolve));
  }

  may(permission) {
    return this.permissions.includes(permission);
  }

  /** A snowflake: the time, and then a count. */
  newId() {
    const now = (BigInt(Date.now()) - EPOCH) << 22n;
    this.#lastId = now > this.#lastId ? now : this.#lastId + 1n;
    return String(this.#lastId);
  }

  shape(fields) {
    const empty = { mentions: [], mention_roles: [], attachments: [], embeds: [], edited_timestamp: null };
    const place = { guild_id: this.#guildId, channel_id: this.channel.id };
    return { id: this.newId(), type: 0, timestamp: new Date().toISOString(), ...empty, ...place, ...fields };
  }

  add(fields) {
    // Discord trims what it stores.
    const message = this.shape({ ...fields, content: fields.content.trim() });
    this.messages.push(message);
    this.gateway.dispatch('MESSAGE_CREATE', message);
    return message;
  }

  notePings({ content, allowed_mentions }, byDefault) {
    const kinds = allowed_mentions ? (allowed_mentions.parse ?? []) : byDefault;
    this.pings.push(...kinds.flatMap((kind) => content.match(MENTIONS[kind]) ?? []));
  }

  #channel(name, type) {
    return { id: this.newId(), guild_id: this.#guildId, type, name, position: 0, permission_overwrites: [] };
  }

  #member() {
    return { roles: [], nick: null, flags: 0, joined_at: new Date(0).toISOString() };
  }

  async #serve(incoming, response) {
    const { pathname, searchParams: query } = new URL(incoming.url, this.api);
    const line = `${incoming.method} ${decodeURIComponent(pathname)}`;
    const route = ROUTES.find(({ pattern }) => pattern.test(line));
    const text = await readText(incoming).catch(() => '');
    const request = {
      route: route?.name ?? line,
      params: route?.pattern.exec(line).slice(1),
      query,
      body: text ? JSON.parse(text) : {},
    };
    this.requests.push(request);

    let reply = await this.before(request);
    if (!reply) {
      const carriedOut = this.#carryOut(route, request, incoming.headers.authorization);
      reply = (await this.after(request)) ?? carriedOut;
    }
    if (reply === 'cut') return response.destroy();
    if (reply.body === undefined) return response.writeHead(reply.status, reply.headers).end();
    response.writeHead(reply.status, { 'content-type': 'application/json', ...reply.headers });
    response.end(JSON.stringify(reply.body));
  }

  #carryOut(route, request, authorization) {
    try {
      if (!route) throw new Refused(404, 0, '404: Not Found');
      if (route.needsBot && authorization !== `Bot ${this.token}`)
        throw new Refused(401, 0, '401: Unauthorized');
      const body = route.handle(this, request);
      return { status: body === undefined ? 204 : 200, body };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      return { status: error.status, body: { code: error.code, message: error.message } };
    }
  }
}
