import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { Call, Transport } from './transport.js';

/** The supervisor sends a heartbeat every 15 s, so a stream that is silent for this long is dead. */
const SILENCE_MS = 40_000;

/** One try. It yields the events in each chunk that arrives, which may be none, and nothing at all for a 204. */
export async function* readStream(transport: Transport, call: Call): AsyncGenerator<EventSourceMessage[]> {
  const hangUp = new AbortController();
  const listen = () => setTimeout(() => hangUp.abort(new Error('the stream fell silent')), SILENCE_MS);
  let silence = listen();
  const parsed: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => parsed.push(message) });
  let isComplete = false;
  try {
    const request = call.body === undefined ? undefined : JSON.stringify(call.body);
    const { body } = await transport.open(call, hangUp.signal, request);
    // Safari cannot iterate over a stream.
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const chunk = await reader?.read();
      if (!chunk || chunk.done) break;
      clearTimeout(silence);
      silence = listen();
      parser.feed(chunk.value);
      yield parsed.splice(0);
    }
    isComplete = true;
  } finally {
    clearTimeout(silence);
    if (!isComplete) hangUp.abort();
  }
}
