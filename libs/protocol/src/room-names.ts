// It imports no library, since a browser and the command line load it.

/** The room that `godmode chat` opens when none is named, and the built-in personas that talk in it. */
export const DEFAULT_ROOM = 'lounge';
export const DEFAULT_PERSONAS = ['professor-byte', 'hexmage', 'synthia', 'bureaucrat-9000', 'lumen', 'krait'];

/** The sender of what a room says itself. */
export const SYSTEM_SENDER = 'System';

/** A room's socket is refused by an `error` frame, and then closed with this plus the refusal's HTTP status. */
export const REFUSED_CLOSE_BASE = 4000;

/** The prefix of the board keys that hold the Discord bridge's checkpoints. Personas are not shown those keys. */
export const CHECKPOINT_PREFIX = 'discord.';

export const roomChannel = (room: string) => `rooms.${room}`;
