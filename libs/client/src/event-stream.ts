import type { EventSourceMessage } from 'eventsource-parser';
import type { TaskEvent } from '#protocol';
import { readStream } from './sse.js';
import type { Call, Transport } from './transport.js';

function toEvent({ id, event, data }: EventSourceMessage): TaskEvent {
  return { id, type: event, ...(JSON.parse(data) as object) } as TaskEvent;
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
  const retries = transport.retriesFor(call);
  for (;;) {
    try {
      let isOver = true;
      for await (const messages of readStream(transport, {
        ...call,
        query: { ...call.query, cursor, follow },
      })) {
        isOver = false;
        retries.reset();
        for (const event of messages.map(toEvent)) {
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
