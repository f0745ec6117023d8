// The part of Discord's REST API, version 10, that a bridge needs, with the refusals that Discord documents.
import { randomUUID } from 'node:crypto';

export class Refused extends Error {
  constructor(status, code, message) {
    super(message);
    Object.assign(this, { status, code });
  }
}

const invalid = (field) => new Refused(400, 50035, `Invalid Form Body: ${field}`);

function checkName(name) {
  if (!name?.trim() || name.length > 80 || /clyde|discord|^(everyone|here)$/i.test(name))
    throw invalid('name');
}

function checkContent({ content }) {
  if (!content?.trim()) throw new Refused(400, 50006, 'Cannot send an empty message');
  if (content.length > 2000 || !content.isWellFormed()) throw invalid('content');
}

function channelOf(discord, id, permission) {
  const channel = discord.channels.find((channel) => channel.id === id);
  if (!channel) throw new Refused(404, 10003, 'Unknown Channel');
  if (permission && !discord.may(permission)) throw new Refused(403, 50013, 'Missing Permissions');
  return channel;
}

/** Whatever is asked for, the newest comes first. */
function listMessages(discord, { params: [id], query }) {
  channelOf(discord, id);
  if (!discord.may('ReadMessageHistory')) return [];
  const limit = Number(query.get('limit') ?? 50);
  if (limit < 1 || limit > 100) throw invalid('limit');
  const all = discord.messages.filter((message) => message.channel_id === id);
  const after = query.get('after');
  const page = after
    ? all.filter((each) => BigInt(each.id) > BigInt(after)).slice(0, limit)
    : all.slice(-limit);
  // Only the gateway says who an author is within the server.
  return page.reverse().map((message) => ({ ...message, member: undefined, guild_id: undefined }));
}

function createMessage(discord, { params: [id], body }) {
  channelOf(discord, id, 'SendMessages');
  checkContent(body);
  if (String(body.nonce ?? '').length > 25) throw invalid('nonce');
  const earlier = body.enforce_nonce && discord.messages.find(({ nonce }) => nonce === body.nonce);
  if (earlier) return earlier;
  discord.notePings(body, ['everyone', 'roles', 'users']);
  const { content, nonce, flags, message_reference } = body;
  return discord.add({ channel_id: id, author: discord.bot, content, nonce, flags, message_reference });
}

function createWebhook(discord, { params: [id], body }) {
  channelOf(discord, id, 'ManageWebhooks');
  checkName(body.name);
  if (discord.webhooks.length >= 15) throw new Refused(400, 30007, 'Maximum number of webhooks reached (15)');
  discord.webhooks.push({
    id: discord.newId(),
    type: 1,
    token: randomUUID(),
    name: body.name,
    avatar: null,
    guild_id: discord.guild.id,
    channel_id: id,
    user: discord.bot,
    application_id: discord.bot.id,
  });
  return discord.webhooks.at(-1);
}

function listWebhooks(discord, { params: [id] }) {
  channelOf(discord, id, 'ManageWebhooks');
  return discord.webhooks.filter((webhook) => webhook.channel_id === id);
}

function executeWebhook(discord, { params: [id, token], query, body }) {
  const webhook = discord.webhooks.find((webhook) => webhook.id === id && webhook.token === token);
  if (!webhook) throw new Refused(404, 10015, 'Unknown Webhook');
  const { username = webhook.name, content, flags } = body;
  checkName(username);
  checkContent(body);
  discord.notePings(body, ['users']);
  const message = discord.add({
    channel_id: query.get('thread_id') ?? webhook.channel_id,
    author: { id, username, discriminator: '0000', avatar: null, bot: true },
    webhook_id: id,
    application_id: webhook.application_id,
    content,
    flags,
  });
  return query.get('wait') === 'true' ? message : undefined;
}

function putCommand(discord, { body }) {
  if (!/^[-_a-z0-9]{1,32}$/.test(body.name) || !body.description || body.description.length > 100)
    throw invalid('command');
  const ids = { id: discord.newId(), application_id: discord.bot.id, guild_id: discord.guild.id };
  discord.commands[body.name] = { type: 1, version: '1', ...body, ...ids };
  return discord.commands[body.name];
}

function interactionOf(discord, token) {
  const interaction = discord.interactions.get(token);
  if (!interaction) throw new Refused(404, 10062, 'Unknown interaction');
  return interaction;
}

function answer(discord, interaction, body) {
  checkContent(body);
  discord.notePings(body, ['users']);
  interaction.answer({ content: body.content, ephemeral: Boolean(interaction.flags & 64) });
  return discord.shape({ author: discord.bot, content: body.content, flags: interaction.flags });
}

function acknowledge(discord, { params: [, token], body: { type, data } }) {
  const interaction = interactionOf(discord, token);
  if (interaction.isAcknowledged) throw new Refused(400, 40060, 'Interaction has already been acknowledged.');
  Object.assign(interaction, { isAcknowledged: true, flags: data?.flags });
  if (type === 4) answer(discord, interaction, data);
}

function editAnswer(discord, { params: [, token], body }) {
  const interaction = interactionOf(discord, token);
  if (!interaction.isAcknowledged) throw new Refused(404, 10015, 'Unknown Webhook');
  return answer(discord, interaction, body);
}

function describeGateway(discord) {
  const remaining = 1000 - discord.gateway.identifies;
  const limit = { total: 1000, remaining, reset_after: 86_400_000, max_concurrency: 1 };
  return { url: discord.gatewayUrl, shards: 1, session_start_limit: limit };
}

function startTyping(discord, { params: [id] }) {
  channelOf(discord, id, 'SendMessages');
}

/** The name that tests know a route by, its pattern, and its handler. One with a token in its path needs no other. */
export const ROUTES = [
  ['gateway', 'GET /gateway/bot', describeGateway],
  ['channel', 'GET /channels/:id', (discord, { params: [id] }) => channelOf(discord, id)],
  ['history', 'GET /channels/:id/messages', listMessages],
  ['message', 'POST /channels/:id/messages', createMessage],
  ['typing', 'POST /channels/:id/typing', startTyping],
  ['webhooks', 'GET /channels/:id/webhooks', listWebhooks],
  ['createWebhook', 'POST /channels/:id/webhooks', createWebhook],
  ['execute', 'POST /webhooks/:id/:token', executeWebhook],
  ['command', 'POST /applications/:id/guilds/:id/commands', putCommand],
  ['acknowledge', 'POST /interactions/:id/:token/callback', acknowledge],
  ['editAnswer', 'PATCH /webhooks/:id/:token/messages/@original', editAnswer],
].map(([name, path, handle]) => ({
  name,
  pattern: new RegExp(`^${path.replace(' ', ' /api/v10').replace(/:\w+/g, '([^/]+)')}$`),
  needsBot: !path.includes(':token'),
  handle,
}));
