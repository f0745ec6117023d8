import { type Mind, Refusal, roomChannel, type RoomSettings } from '#protocol';
import type { ChannelRef } from '../channels/index.js';

export interface RoomRef {
  tenant: string;
  name: string;
}

export interface Turn {
  agent: string;
  taskId: string;
}

/** Why the personas are silent. A room says it once for each `cause`. */
export interface Notice {
  cause: string;
  text: string;
  /** No round starts before this, unless the room's budget is changed. */
  holdsUntil?: number;
  budget?: RoomSettings['budget'];
  /** When the supervisor's settings were found wanting. A restart may have mended them. */
  foundAt?: number;
}

export interface Round {
  /** The last message that its turns see. */
  upTo: number;
  /** Those that are still to be shown, in order. */
  turns: Turn[];
  /** When the first of them began to type. */
  typingSince: number;
  /** The personas that were named for it. */
  addressed: string[];
  /** Who is asked next, for as long as a person has had no answer. */
  reserves: string[];
  /** As it was when the round began. */
  budget: RoomSettings['budget'];
  isAsked: boolean;
  isAnswered: boolean;
  setback: Notice | null;
}

/** Where a conversation stands. Times are the database's, in milliseconds. */
export interface Flow {
  quietSince: number;
  /** When the first message that still waits for its round was heard. */
  askedAt: number | null;
  /** The personas that have been named since their last turn. */
  addressed: string[];
  round: Round | null;
  notice: Notice | null;
  /** The last summary that was asked for. */
  minutes: { agent: string; upTo: number } | null;
}

export interface Summary {
  text: string;
  upTo: number;
}

/** A room as it was read at `now`. */
export interface StoredRoom extends RoomRef {
  id: string;
  paused: boolean;
  revision: number;
  /** Of its latest message. */
  seq: number;
  heard: number;
  dueAt: number | null;
  scribeId: string | null;
  settings: RoomSettings;
  flow: Flow;
  /** By agent, what has changed from its definition. */
  minds: Map<string, Partial<Mind>>;
  summary: Summary;
  createdAt: Date;
  now: number;
}

export const channelOf = ({ tenant, name }: RoomRef): ChannelRef => ({ tenant, channel: roomChannel(name) });

export const noSuchRoom = ({ tenant, name }: RoomRef) =>
  new Refusal('not_found', `The tenant "${tenant}" has no room "${name}".`);
