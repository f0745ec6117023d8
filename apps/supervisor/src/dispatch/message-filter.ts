import { type AgentMessage, isTooDeep, LIMITS } from '#protocol';

function isReadable(json: string): boolean {
  try {
    return !isTooDeep(JSON.parse(json));
  } catch {
    return false;
  }
}

/** Holds one attempt's messages to the SDK's rules, which an agent's code can go around. */
export class MessageFilter {
  private logs = 0;
  private textChars = 0;

  admits(message: AgentMessage): boolean {
    switch (message.type) {
      case 'step':
        return message.result === '' || isReadable(message.result);
      case 'text':
        this.textChars += message.text.length;
        return this.textChars <= LIMITS.payloadBytes;
      case 'log':
        if (JSON.stringify(message.fields ?? {}).length > LIMITS.messageChars) return false;
        // One more line says that the rest are dropped.
        return this.logs++ <= LIMITS.logsPerAttempt;
      default:
        return true;
    }
  }
}
