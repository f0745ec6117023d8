// Each client is made once, with its defaults, and is shared by every attempt.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { anthropic } from '@ai-sdk/anthropic';
import { openai } from '@ai-sdk/openai';
import Anthropic from '@anthropic-ai/sdk';
import { generateText, streamText } from 'ai';
import OpenAI, { toFile } from 'openai';

const gpt = new OpenAI();
const claude = new Anthropic();
const say = (content) => [{ role: 'user', content }];

const byAiSdk = (model) => async (prompt, stream) =>
  (await (stream ? streamText : generateText)({ model, prompt, maxOutputTokens: 300 })).text;

const CLIENTS = {
  '@ai-sdk/openai': byAiSdk(openai('gpt-4o')),
  '@ai-sdk/anthropic': byAiSdk(anthropic('claude-opus-5')),
  async chat(prompt, stream) {
    const request = { model: 'gpt-4o', messages: say(prompt) };
    const { completions } = gpt.chat;
    const reply = await (stream
      ? completions.stream(request).finalChatCompletion()
      : completions.create(request));
    return reply.choices[0].message.content;
  },
  async responses(input, stream) {
    const request = { model: 'gpt-4o', input };
    const reply = await (stream
      ? gpt.responses.stream(request).finalResponse()
      : gpt.responses.create(request));
    return reply.output[0].content[0].text;
  },
  async messages(prompt, stream) {
    const request = { model: 'claude-opus-5', max_tokens: 300, messages: say(prompt) };
    const reply = await (stream
      ? claude.messages.stream(request).finalMessage()
      : claude.messages.create(request));
    return reply.content[0].text;
  },
};

const file = () => toFile(Buffer.from('a,b'), 'a.csv');

const UNSERVED = {
  images: () => gpt.images.generate({ prompt: 'A cat' }),
  files: async () => gpt.files.create({ file: await file(), purpose: 'user_data' }),
  'a stored response': () => gpt.responses.retrieve('resp_1'),
  "Anthropic's files": async () => claude.beta.files.upload({ file: await file() }),
  "Anthropic's batches": () => claude.messages.batches.create({ requests: [] }),
};

/** What each client gives, or else why it failed. */
const tryEach = () =>
  Promise.all(Object.values(CLIENTS).map((ask) => ask('Stray').catch(({ message }) => message)));

const strays = { load: tryEach() };

async function tryAfter(gate) {
  while (!existsSync(gate)) await sleep(20);
  return tryEach();
}

export default [
  {
    name: 'ask',
    concurrency: 100,
    async run({ client, prompts, stream }) {
      const texts = [];
      for (const prompt of prompts) texts.push(await CLIENTS[client](prompt, stream));
      return { texts, pid: process.pid };
    },
  },
  { name: 'unserved', run: (route) => UNSERVED[route]() },
  { name: 'leave-timer', run: (gate) => void (strays.timer = tryAfter(gate)) },
  { name: 'strays', run: (from) => strays[from] },
];
