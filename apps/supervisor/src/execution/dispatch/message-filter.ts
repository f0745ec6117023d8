import { type AgentMessage, LIMITS } from '#protocol';
import { isTooDeep } from '#util/json';

function isReadable(json: string): boolean {
  try {
    return !isTooDeep(JSON.parse(json));
  } catch {
    return false;
  }
}

/**
 * Holds one attempt's messages to the SDK's rules, which an agent's code can go around. It must be no stricter than
 * they are: a handler waits until its timeout for a step that is dropped.
 */
export class MessageFilter {
  private steps = 0;
  private logs = 0;
  private textChars = 0;

  admits(message: AgentMessage): boolean {
    switch (message.type) {
      case 'step':
        // The result is text within its frame, so the frame adds nothing to its depth.
        return ++this.steps <= LIMITS.steps && (message.result === '' || isReadable(message.result));
      case 'wait':
        return ++this.steps <= LIMITS.steps;
      case 'text':
        this.textChars += message.text.length;
        return this.textChars <= LIMITS.payloadBytes;
      case 'log':
        if (JSON.stringify(message.fields ?? {}).length > LIMITS.messageChars) return false;
        // One more line says that the rest are dropped.
        return this.logs++ <= LIMITS.logsPerAttempt;
      case 'progress':
        return true;
    }
  }
}
