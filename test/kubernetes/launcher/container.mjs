// The program of an `image` agent. It runs the JavaScript that it is sent, and posts what that returns.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const { GODMODE_URL, GODMODE_KEY } = process.env;

async function call(method, path, body) {
  for (;;) {
    try {
      const sent = request(GODMODE_URL + path, {
        method,
        headers: { authorization: `Bearer ${GODMODE_KEY}` },
      });
      const [response] = await once(sent.end(JSON.stringify(body)), 'response');
      const answer = await text(response);
      if (response.statusCode < 500) return answer && JSON.parse(answer);
    } catch {
      // A supervisor is being replaced.
    }
    await sleep(100);
  }
}

async function at(gate) {
  while (!existsSync(gate)) await sleep(20);
}

const attempt = await call('GET', '/v1/attempt');
const AsyncFunction = call.constructor;
const result = await new AsyncFunction('attempt', 'at', 'call', attempt.input.code)(attempt, at, call);
await call('POST', '/v1/attempt/result', result);
