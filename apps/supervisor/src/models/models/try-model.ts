import { PROBE_CHAT, PROBE_TIMEOUT_MS } from '#protocol';
import type { ModelConfig } from '../../config/index.js';
import { Fault } from './faults.js';
import { sendChat } from './providers/send-chat.js';
import { sendEmbeddings } from './providers/send-embeddings.js';

/** One short request with no supervisor, and so with no permit and no charge. Gives what went wrong, if anything. */
export async function tryModel(model: ModelConfig): Promise<string | undefined> {
  const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const { lacksKey, keyVariable } = model.provider;
  try {
    if (lacksKey) throw new Fault('no_key', `Set ${keyVariable}.`);
    if (model.type === 'chat') await sendChat(model, PROBE_CHAT, signal, () => undefined);
    else await sendEmbeddings(model, { texts: ['ok'] }, signal);
    return undefined;
  } catch (error) {
    return (error instanceof Fault ? error : new Fault('stalled', 'It did not answer in time.')).describe(
      model,
    );
  }
}
