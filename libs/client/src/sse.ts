import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { type Call, jsonBodyOf, type Transport } from './transport.js';

/** The supervisor sends a heartbeat every 15 s, so a stream that is silent for this long is dead. */
const IDLE_TIMEOUT_MS = 40_000;

/** One try. It yields the events in each chunk that arrives, which may be none, and nothing at all for a 204. */
export async function* readStream(transport: Transport, call: Call): AsyncGenerator<EventSourceMessage[]> {
  const controller = new AbortController();
  const startIdleTimer = () =>
    setTimeout(() => controller.abort(new Error('the stream fell silent')), IDLE_TIMEOUT_MS);
  let idleTimer = startIdleTimer();
  const parsed: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => parsed.push(message) });
  let isComplete = false;
  try {
    const { body } = await transport.open(call, controller.signal, jsonBodyOf(call));
    // Safari cannot iterate over a stream.
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      const chunk = await reader?.read();
      if (!chunk || chunk.done) break;
      clearTimeout(idleTimer);
      idleTimer = startIdleTimer();
      parser.feed(chunk.value);
      yield parsed.splice(0);
    }
    isComplete = true;
  } finally {
    clearTimeout(idleTimer);
    if (!isComplete) controller.abort();
  }
}
