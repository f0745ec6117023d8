/** `godmode discord` against a `DiscordServer`. `ready()` resolves once it has joined both ends. */
export function startBridge(stack, { url }, discord, room, { channel = discord.channel.id, env } = {}) {
  const bridge = stack.godmode(['discord', room, '--channel', channel], {
    env: { GODMODE_URL: url, ...discord.variables(), ...env },
  });
  return Object.assign(bridge, { ready: () => bridge.printed('The bridge is ready').then(() => bridge) });
}
