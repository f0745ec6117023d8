import { type AgentMessage, LIMITS } from '#protocol';
import { plainViewOf } from '#protocol/annotated-result';
import { isTooDeep } from '#util/json';

type Counter = 'steps' | 'requests' | 'logs' | 'textChars' | 'texts' | 'resets';

export function isReadable(result: string, isError: boolean): boolean {
  try {
    return !isTooDeep(isError ? JSON.parse(result) : plainViewOf(result));
  } catch {
    return false;
  }
}

/**
 * Enforces the SDK's limits on one attempt's messages, since an agent's code can bypass the SDK. It must be no stricter
 * than the SDK: a handler whose step is dropped waits until its timeout.
 */
export class MessageFilter {
  /** `counts` is updated in place, for a caller that stores it between requests. */
  constructor(private readonly counts: Partial<Record<Counter, number>> = {}) {}

  admits(message: AgentMessage): boolean {
    switch (message.type) {
      case 'step':
        // The result is text within its frame, so the frame adds nothing to its depth.
        return (
          this.add('steps') <= LIMITS.steps &&
          (message.result === '' || isReadable(message.result, message.failed))
        );
      case 'wait':
        return this.add('steps') <= LIMITS.steps;
      case 'begin':
      case 'reposition':
        return this.add('requests') <= LIMITS.steps;
      case 'text':
        this.add('texts');
        return this.add('textChars', message.text.length) <= LIMITS.payloadBytes;
      case 'reset':
        return this.add('resets') <= (this.counts.texts ?? 0);
      case 'log':
        if (JSON.stringify(message.fields ?? {}).length > LIMITS.messageChars) return false;
        // One more line says that the rest are dropped.
        return this.add('logs') <= LIMITS.logsPerAttempt + 1;
      case 'progress':
        return true;
    }
  }

  private add(counter: Counter, amount = 1): number {
    return (this.counts[counter] = (this.counts[counter] ?? 0) + amount);
  }
}
