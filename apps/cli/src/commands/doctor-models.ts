// Tries each model of a running supervisor, whose keys and network may not be this machine's.
import { createClient } from '#client';
import { type Model, PROBE_CHAT, PROBE_TIMEOUT_MS } from '#protocol';
import { messageOf } from '#util/text';
import type { Finding } from '../../../supervisor/src/maintenance.js';
import { everyPage } from './agents.js';

interface Address {
  url: string;
  key: string;
}

const answers = (name: string): Finding => ({ status: 'ok', message: `The model ${name} answers.` });

const overBudget = (name: string): Finding => ({
  status: 'warn',
  message: `The model ${name} was not tried, since the tenant's budget is exhausted.`,
});

async function tryChat(address: Address, name: string, signal: AbortSignal): Promise<Finding> {
  const client = createClient({ ...address, retryFor: 0 });
  const ending = await client.models.chat({ ...PROBE_CHAT, model: name }, { signal });
  if (ending.type === 'paused') return overBudget(name);
  if (ending.type === 'failure') {
    const { code, message } = ending.failure;
    return code === 'budget_exhausted' ? overBudget(name) : { status: 'fail', message };
  }
  const { model } = ending.reply;
  if (model === name) return answers(name);
  return {
    status: 'fail',
    message: `The model ${name} did not answer, but its fallback ${model} did. The supervisor's log says why.`,
  };
}

async function tryEmbedding({ url, key }: Address, name: string, signal: AbortSignal): Promise<Finding> {
  const response = await fetch(`${url}/openai/v1/embeddings`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ model: name, input: 'ok' }),
    signal,
  });
  const { error } = (await response.json()) as { error?: { message: string; type: string } };
  if (!error) return answers(name);
  if (error.type === 'insufficient_quota') return overBudget(name);
  // The key may not call models, which says nothing of the model.
  if (response.status === 403) throw new Error(error.message);
  return { status: 'fail', message: error.message };
}

async function tryModel(address: Address, { name, type }: Model): Promise<Finding> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  try {
    return await (type === 'embedding' ? tryEmbedding : tryChat)(address, name, signal);
  } catch (error) {
    const why = signal.aborted ? 'It is slow, busy or throttled.' : messageOf(error);
    return { status: 'warn', message: `The model ${name} has not answered. ${why}` };
  }
}

export async function tryModelsAt(address: Address): Promise<Finding[]> {
  const client = createClient({ ...address, retryFor: 0 });
  const models = await everyPage((page) => client.models.list(page));
  return Promise.all(models.map((model) => tryModel(address, model)));
}
