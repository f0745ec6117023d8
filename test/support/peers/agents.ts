// Peers that run the JavaScript in a message's `code`, or in its entry under their own name.
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const AsyncFunction = (async () => {}).constructor;

function obey(data, ctx, message) {
  const tools = {
    ctx,
    data,
    message,
    me: ctx.task.agent,
    mark: (line) => appendFileSync(data.ledger, `${line}\n`),
    async at(gate) {
      ctx.log('waiting');
      while (!existsSync(gate)) await sleep(10, undefined, { signal: ctx.signal });
    },
  };
  const code = data?.[ctx.task.agent] ?? data?.code ?? '';
  return new AsyncFunction(...Object.keys(tools), code)(...Object.values(tools));
}

const hear = (message, ctx) => obey(message.data, ctx, message);
const retry = { attempts: 2, backoff: 0 };

export default [
  {
    name: 'ann',
    capabilities: ['write'],
    retry,
    run: obey,
    on: { 'team.*': hear, 'team.>': hear, direct: hear },
  },
  { name: 'bob', capabilities: ['write', 'draw'], retry, run: obey, on: { 'team.>': hear } },
  { name: 'cat', mode: 'dynamic', retry, on: { 'team.all': hear, 'agents.*': () => null } },
  { name: 'watcher', on: { 'board.watched.>': (message) => message.data } },
];
