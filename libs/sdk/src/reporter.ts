import type { AgentEvent, AgentMessage, StepReport } from '#protocol';
import { LIMITS } from '#protocol/limits';
import { isTooDeep } from '#util/json';
import { formatMegabytes, messageOf, shorten } from '#util/text';

/** Text is joined, and progress thinned, to one event in this time. */
const PACE_MS = 25;

function storableFields(fields: unknown): object | undefined {
  if (fields === undefined) return undefined;
  try {
    const json = JSON.stringify(fields, (_key, value: unknown) =>
      value instanceof Error ? value.message : value,
    );
    // Measured as it is sent, since the supervisor drops the whole line if its fields pass a limit.
    const sent = json.startsWith('{') ? json : `{"value":${json}}`;
    if (sent.length > LIMITS.messageChars) return { omitted: 'The fields were too large.' };
    const copy = JSON.parse(sent) as object;
    return isTooDeep(copy, LIMITS.jsonDepth - 1) ? { omitted: 'The fields were nested too deep.' } : copy;
  } catch (error) {
    return { omitted: shorten(messageOf(error), LIMITS.nameChars) };
  }
}

/** Turns what one attempt says into a bounded number of events, in the order in which it said them. */
export class Reporter {
  /** Whether the handler is only saying again what an earlier attempt said. */
  isMuted = () => false;
  private logs = 0;
  private textBytes = 0;
  private heldText = '';
  private heldProgress?: AgentEvent;
  private lastFlush = -Infinity;
  private timer?: NodeJS.Timeout;
  private closed = false;

  constructor(private readonly send: (message: AgentMessage) => void) {}

  /** Whether it has begun to drop log lines. */
  get isFull(): boolean {
    return this.logs > LIMITS.logsPerAttempt;
  }

  // These take `unknown` because agents written in JavaScript pass anything.
  readonly log = (message: unknown, fields?: unknown): void => {
    if (this.closed || this.isFull || this.isMuted()) return;
    this.flush();
    if (++this.logs > LIMITS.logsPerAttempt) {
      this.send({
        type: 'log',
        message: `This attempt has logged ${LIMITS.logsPerAttempt} lines. The rest are dropped.`,
      });
    } else {
      this.send({ type: 'log', message: shorten(String(message)), fields: storableFields(fields) });
    }
  };

  readonly progress = (fraction: unknown, note?: unknown): void => {
    if (this.closed || this.isMuted()) return;
    this.heldProgress = {
      type: 'progress',
      fraction: Math.min(1, Math.max(0, Number(fraction) || 0)),
      note: typeof note === 'string' ? shorten(note) : undefined,
    };
    this.pace();
  };

  readonly emit = (piece: unknown): void => {
    if (this.closed || this.textBytes > LIMITS.payloadBytes || this.isMuted()) return;
    const text = String(piece);
    this.textBytes += Buffer.byteLength(text);
    if (this.textBytes > LIMITS.payloadBytes) {
      this.log(
        `This attempt has emitted over ${formatMegabytes(LIMITS.payloadBytes)} of text. The rest is dropped.`,
      );
      return;
    }
    this.heldText += text;
    this.pace();
  };

  record(step: StepReport): void {
    if (this.closed) return;
    this.flush();
    this.send(step);
  }

  /** Sends what is held. Whatever the handler says afterwards is dropped. */
  close(): void {
    this.flush();
    this.closed = true;
  }

  // It goes by the clock as well as by a timer, since no timer fires while a handler computes.
  private pace(): void {
    if (performance.now() - this.lastFlush >= PACE_MS) this.flush();
    else this.timer ??= setTimeout(() => this.flush(), PACE_MS);
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (!this.heldText && !this.heldProgress) return;
    if (this.heldText) this.send({ type: 'text', text: this.heldText });
    if (this.heldProgress) this.send(this.heldProgress);
    this.heldText = '';
    this.heldProgress = undefined;
    this.lastFlush = performance.now();
  }
}
