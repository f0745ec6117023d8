import type { AgentEvent } from '#protocol';

/** What one task has logged and emitted, in all its attempts. */
export class EventLog {
  readonly events: AgentEvent[] = [];
  text = '';
  /** The text up to the last step, which a retry keeps. */
  private keptText = '';

  get lines(): string[] {
    return this.events.flatMap((event) => (event.type === 'log' ? event.message : []));
  }

  add(event: AgentEvent): void {
    if (event.type === 'text') this.text += event.text;
    this.events.push(event);
  }

  keepText(): void {
    this.keptText = this.text;
  }

  voidText(): void {
    this.text = this.keptText;
  }
}
