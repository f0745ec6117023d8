import { createParser, type EventSourceMessage } from 'eventsource-parser';
import type { TaskEvent } from '#protocol';
import { type Call, Retries, type Transport } from './transport.js';

/** The supervisor sends a heartbeat every 15 s, so a stream that is silent for this long is dead. */
const SILENCE_MS = 40_000;

function toEvent({ id, event, data }: EventSourceMessage): TaskEvent {
  return { id, type: event, ...(JSON.parse(data) as object) } as TaskEvent;
}

/** Yields the events in each chunk that arrives, which may be none. It yields nothing at all for a 204. */
async function* readOnce(transport: Transport, call: Call): AsyncGenerator<TaskEvent[]> {
  const hangUp = new AbortController();
  const silence = setTimeout(() => hangUp.abort(new Error('the stream fell silent')), SILENCE_MS);
  const parsed: TaskEvent[] = [];
  const parser = createParser({ onEvent: (message) => parsed.push(toEvent(message)) });
  try {
    const { body } = await transport.open(call, hangUp.signal);
    for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
      silence.refresh();
      parser.feed(chunk);
      yield parsed.splice(0);
    }
  } finally {
    clearTimeout(silence);
    hangUp.abort();
  }
}

/**
 * Yields each event once and in order, reconnecting from the last one whenever the stream ends. A replica that
 * stops ends its streams too, so only a 204 says for certain that the task is over.
 */
export async function* followEvents(
  transport: Transport,
  call: Call,
  { cursor, follow }: { cursor?: string; follow: boolean },
): AsyncGenerator<TaskEvent> {
  const retries = new Retries(transport.connection.retryFor, call.signal);
  for (;;) {
    try {
      let isOver = true;
      for await (const events of readOnce(transport, { ...call, query: { ...call.query, cursor, follow } })) {
        isOver = false;
        retries.reset();
        for (const event of events) {
          cursor = event.id;
          yield event;
        }
      }
      if (isOver || !follow) return;
    } catch (error) {
      await retries.after(transport.explain(error));
    }
  }
}
