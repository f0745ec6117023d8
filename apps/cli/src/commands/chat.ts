import { userInfo } from 'node:os';
import { createInterface } from 'node:readline';
import type { Client } from '#client';
import { Prompt } from '../chat/prompt.js';
import { Session } from '../chat/session.js';
import { connect } from '../connect.js';
import { openRoom, type RoomFlags } from '../open-room.js';
import { paint } from '../terminal.js';

async function talk(client: Client, room: string, username: string): Promise<void> {
  const prompt = new Prompt(paint('bold', '> '));
  const session = new Session(client, room, prompt);
  try {
    await session.join(username);
    prompt.open({
      completions: () => session.words,
      onLine: (line) => void session.take(line),
      onClose: () => void session.leave(),
    });
    await session.ended;
  } finally {
    prompt.close();
  }
}

/** With no terminal, each line of the input is said in turn, and the stay ends with the input. */
async function pipe(client: Client, room: string, username: string): Promise<void> {
  const session = new Session(client, room, { print: console.log, setNote: () => undefined });
  await session.join(username);
  const sayAll = async () => {
    for await (const line of createInterface({ input: process.stdin })) await session.take(line);
    await session.leave();
  };
  try {
    await Promise.race([sayAll(), session.ended]);
  } finally {
    process.stdin.destroy();
  }
  if (session.hasFailed) process.exitCode = 1;
}

export async function chat(name: string | undefined, options: RoomFlags & { name?: string }): Promise<void> {
  const client = connect(options);
  const room = await openRoom(client, name, options);
  const stay = process.stdin.isTTY && process.stdout.isTTY ? talk : pipe;
  await stay(client, room.name, options.name ?? userInfo().username);
}
