import { type AgentMessage, LIMITS } from '#protocol';

/** What an attempt has logged and emitted. The SDK stops at the same limits, but an agent's code can go around it. */
export class Chatter {
  private logs = 0;
  private textChars = 0;

  admits(message: AgentMessage): boolean {
    if (message.type === 'text') return (this.textChars += message.text.length) <= LIMITS.payloadBytes;
    if (message.type !== 'log') return true;
    if (message.fields && JSON.stringify(message.fields).length > LIMITS.messageChars) return false;
    // One more line says that the rest are dropped.
    return this.logs++ <= LIMITS.logsPerAttempt;
  }
}
