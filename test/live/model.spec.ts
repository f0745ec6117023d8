// Calls the model that GODMODE_MODEL names, about ten times, and so may cost money.
import { resolve } from 'node:path';
import { testContract } from '../support/model-contract.js';
import { chat } from '../support/models.js';
import { Stack } from '../support/stack.js';

const { GODMODE_MODEL, GODMODE_CONFIG } = process.env;
if (!GODMODE_MODEL)
  throw new Error('Set GODMODE_MODEL, such as ollama/llama3.2, and the key that its provider needs.');

describe(GODMODE_MODEL, () => {
  let stack, api;
  beforeAll(async () => {
    stack = await Stack.create([], {
      GODMODE_MODEL,
      GODMODE_CONFIG: GODMODE_CONFIG && resolve(GODMODE_CONFIG),
    });
    api = await stack.supervisor();
  });
  afterAll(() => stack.stop());

  testContract((request) => chat(api, request));
});
