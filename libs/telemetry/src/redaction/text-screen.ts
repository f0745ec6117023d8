import type { AgentEvent, HeldText } from '#protocol';
import type { CredentialRedactor } from './credential-redactor.js';

type TextEvent = Extract<AgentEvent, { type: 'text' }>;
type Piece = HeldText['pieces'][number];

const textOf = (pieces: Piece[]) => pieces.map(({ text }) => text).join('');

function commonStart(one: string, other: string): string {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return one.slice(0, length);
}

/** Every event that was given comes out, even empty, since a reset names text events by their index. */
function eventsOf({ text, isRest, copyOf }: Omit<TextEvent, 'type'>): TextEvent[] {
  return isRest && !text ? [] : [{ type: 'text', text, isRest, copyOf }];
}

/** Replaces credentials in text events that are already numbered, also where a value is split over several. */
export class TextScreen {
  constructor(readonly held: HeldText = { count: 0, pieces: [], sent: '' }) {}

  /** An end that more text could make a value of is held back, and follows as the rest of its event. */
  add(event: TextEvent, redactor: CredentialRedactor | undefined): TextEvent[] {
    const { held } = this;
    const index = held.count++;
    if (!redactor) return [...this.flush(), event];
    const pieces = [...held.pieces, { index, text: event.text }];
    const whole = textOf(pieces);
    const { ready, held: end, sent } = redactor.piece(whole, held.sent);
    held.sent = sent;
    const released = this.release(pieces, ready, end ? whole.length - end.length : Infinity);
    if (event.copyOf === undefined) return released.flatMap(eventsOf);

    // A copy is stored whole, since a retry keeps or drops it with its original.
    const all = [...released, ...this.takeHeld()];
    const text = textOf(all.filter((piece) => piece.index === index));
    return [...all.filter((piece) => piece.index < index), { text, copyOf: event.copyOf }].flatMap(eventsOf);
  }

  /** Gives what is held back. If it does turn out to begin a value, the remainder of that is still replaced. */
  flush(): TextEvent[] {
    return this.takeHeld().flatMap(eventsOf);
  }

  /** Gives the events that must come before a reset. */
  takeBack(from: number): TextEvent[] {
    const { held } = this;
    const hasStanding = held.pieces.some(({ index }) => index < from);
    if (!hasStanding) held.sent = held.flushed?.count === from ? held.flushed.sent : '';
    for (const piece of held.pieces) if (piece.index >= from) piece.text = '';
    return this.flush();
  }

  private takeHeld(): Piece[] {
    const { held } = this;
    if (held.pieces.length === 0) return [];
    held.sent += textOf(held.pieces);
    held.flushed = { count: held.count, sent: held.sent };
    return held.pieces.splice(0);
  }

  /** Shares `ready` out among the pieces whose first `chars` characters it stands for, and holds the others. */
  private release(pieces: Piece[], ready: string, chars: number): Piece[] {
    const released: Piece[] = [];
    this.held.pieces = [];
    let [left, unshared] = [chars, ready];
    for (const [at, piece] of pieces.entries()) {
      if (left <= 0) {
        this.held.pieces.push(piece);
        continue;
      }
      const rest = piece.text.slice(left);
      if (rest) this.held.pieces.push({ index: piece.index, text: rest, isRest: true });
      left -= piece.text.length;
      const text = left <= 0 || at === pieces.length - 1 ? unshared : commonStart(piece.text, unshared);
      unshared = unshared.slice(text.length);
      released.push({ ...piece, text });
    }
    return released;
  }
}
