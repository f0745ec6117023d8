import {
  ChannelType,
  Client,
  DiscordjsErrorCodes,
  Events,
  GatewayCloseCodes,
  GatewayIntentBits,
  type NewsChannel,
  OAuth2Scopes,
  Options,
  PermissionFlagsBits,
  type TextChannel,
} from 'discord.js';
import { SetupError } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';

export type BridgedChannel = TextChannel | NewsChannel;

const BAD_TOKEN =
  "Discord refused GODMODE_DISCORD_TOKEN. Copy the token from the developer portal's Bot page.";
const CLOSE_MESSAGES: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.DisallowedIntents]:
    "The bot may not read messages. Switch on Message Content Intent on the developer portal's Bot page.",
};

const NEEDED = {
  'View Channel': PermissionFlagsBits.ViewChannel,
  'Send Messages': PermissionFlagsBits.SendMessages,
  'Read Message History': PermissionFlagsBits.ReadMessageHistory,
  'Manage Webhooks': PermissionFlagsBits.ManageWebhooks,
};

export function createBot(api: string | undefined): Client {
  const bot = new Client({
    intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.MessageContent],
    // Nothing that it posts or edits notifies anybody, whatever the text says.
    allowedMentions: { parse: [] },
    // discord.js would post again after a timeout or a 5xx, when the first post may have arrived.
    rest: { retries: 0, ...(api && { api }) },
    makeCache: Options.cacheWithLimits({ MessageManager: 0 }),
  });
  bot.on(Events.ShardError, (error) => log.warn({ cause: messageOf(error) }, "Discord's gateway failed"));
  return bot;
}

/** Calls `onEnd` if Discord closes the gateway for good. discord.js recovers from every other close. */
export function watchGateway(bot: Client, onEnd: (error: Error) => void): void {
  bot.on(Events.ShardDisconnect, ({ code }) => {
    onEnd(new SetupError(CLOSE_MESSAGES[code] ?? `Discord closed its gateway with the code ${code}.`));
  });
}

export async function logIn(bot: Client, token: string): Promise<void> {
  const ready = new Promise((resolve) => bot.once(Events.ClientReady, resolve));
  try {
    await bot.login(token);
  } catch (error) {
    const isBadToken = (error as { code?: unknown }).code === DiscordjsErrorCodes.TokenInvalid;
    throw new SetupError(isBadToken ? BAD_TOKEN : `Cannot reach Discord: ${messageOf(error)}`);
  }
  await ready;
}

export async function findChannel(bot: Client, id: string): Promise<BridgedChannel> {
  // The gateway has listed every channel of the bot's servers.
  const channel = bot.channels.cache.get(id);
  if (!channel) {
    const invitation = `Check the id, or invite the bot: ${invitationOf(bot)}`;
    throw new SetupError(`None of the bot's servers has the channel ${id}. ${invitation}`);
  }
  if (channel.type !== ChannelType.GuildText && channel.type !== ChannelType.GuildAnnouncement) {
    throw new SetupError(`${id} is not a text channel. Threads, forums and categories cannot be bridged.`);
  }
  const granted = channel.permissionsFor(await channel.guild.members.fetchMe());
  const missing = Object.entries(NEEDED).flatMap(([name, flag]) => (granted.has(flag) ? [] : name));
  if (missing.length > 0) {
    throw new SetupError(`Give the bot these permissions in #${channel.name}: ${missing.join(', ')}.`);
  }
  return channel;
}

function invitationOf(bot: Client): string {
  const scopes = [OAuth2Scopes.Bot, OAuth2Scopes.ApplicationsCommands];
  return bot.generateInvite({ scopes, permissions: Object.values(NEEDED) });
}
