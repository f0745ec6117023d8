import { LIMITS } from '#protocol';
import type { RoomMessage } from '#protocol/rooms';
import { shorten } from '#util/text';

const WEBHOOK_NAME_CHARS = 80;
const GUEST = ' (guest)';

/** Discord refuses a webhook's name that holds "discord" or "clyde", or is "everyone" or "here". */
function webhookName(name: string, suffix = ''): string {
  const allowed = name.replace(/(d)(?=iscord)|(c)(?=lyde)|^(?:everyone|here)$/gi, '$&·');
  return (shorten(allowed, WEBHOOK_NAME_CHARS - suffix.length).toWellFormed() + suffix).trim();
}

/** A person is marked, since Discord draws every webhook's post alike and a persona's would look the same. */
export function nameInDiscord({ sender, role }: Pick<RoomMessage, 'sender' | 'role'>): string {
  return webhookName(sender, role === 'user' ? GUEST : '');
}

/** Tags such as "[EU] Ada" are common in Discord, and a room's names have no brackets. */
export function nameInRoom(name: string): string {
  const plain = name.replaceAll('[', '(').replaceAll(']', ')');
  return shorten(plain.replace(/[\p{Cc}\p{Bidi_Control}]/gu, ''), LIMITS.usernameChars).toWellFormed();
}
