import fc from 'fast-check';
import type { AgentMessage } from '#protocol';
import { AttemptScreen } from './attempt-screen.js';
import { CredentialRedactor } from './credential-redactor.js';

const VALUE = 'sk-abcdéfgh';
const redactor = CredentialRedactor.of([VALUE]);
const SUCCEEDED = { kind: 'succeeded', output: 'null' } as const;
const text = (piece: string) => ({ type: 'text', text: piece }) as const;
const step = (result: string) => ({ type: 'step', name: 'a', result, failed: false, ms: 1 }) as const;

/** Each message meets a new screen, as it would over HTTP. */
function screenAll(messages: AgentMessage[]): AgentMessage[] {
  let screen = new AttemptScreen(() => redactor);
  const passed = messages.flatMap((message) => {
    screen = new AttemptScreen(() => redactor, structuredClone(screen.held));
    return screen.pass(message);
  });
  return [...passed, ...screen.end(SUCCEEDED).messages];
}

/** The text that stands, as the supervisor works it out. */
function textOf(messages: AgentMessage[]): string {
  let pieces: { index: number; text: string }[] = [];
  let index = -1;
  for (const message of messages) {
    if (message.type === 'text') pieces.push({ index: message.isRest ? index : ++index, text: message.text });
    if (message.type === 'reset') pieces = pieces.filter((piece) => piece.index < message.from);
  }
  return pieces.map((piece) => piece.text).join('');
}

test('a value is replaced however its text is split', () => {
  const words = fc.array(fc.constantFrom(VALUE, 's', 'sk-', 'sk-abc ', ' and '));
  fc.assert(
    fc.property(words, fc.infiniteStream(fc.integer({ min: 0, max: 6 })), (parts, sizes) => {
      const whole = parts.join('');
      const pieces = [];
      for (let at = 0; at < whole.length;) pieces.push(text(whole.slice(at, (at += sizes.next().value))));
      expect(textOf(screenAll(pieces))).toBe(whole.replaceAll(VALUE, '[credential]'));
    }),
  );
});

test('text with no value in it stands as it would have, through steps and resets', () => {
  const action = fc.oneof(
    fc.constantFrom('', 's', 'k', 'k-a', 'x', 'xs', 'xsk'),
    fc.nat(),
    fc.constant(null),
  );
  fc.assert(
    fc.property(fc.array(action, { size: 'medium' }), (actions) => {
      let count = 0;
      const messages = actions.map((each): AgentMessage => {
        if (each === null) return step('1');
        if (typeof each === 'number') return { type: 'reset', from: count && each % count };
        count++;
        return text(each);
      });
      expect(textOf(screenAll(messages))).toBe(textOf(messages));
    }),
    { numRuns: 2000 },
  );
});

test('the rest of a value is replaced after a step has had its start stored, also after a reset', () => {
  const messages = [
    text('sk-ab'),
    step('1'),
    text('void'),
    { type: 'reset', from: 1 } as const,
    text('cdéfgh!'),
  ];
  expect(textOf(screenAll(messages))).toBe('sk-ab[credential]!');
});

test('a copy is stored whole', () => {
  const copy = { ...text('yes'), copyOf: 0 };
  expect(screenAll([copy, text('!')])).toEqual([copy, text('!')]);
});

test("a value is found in JSON with other escapes, but not looked for in a model's reply", () => {
  const escaped = step('{"key": "sk-abcd\\u00e9fgh"}');
  const reply = { ...escaped, isModelCall: true };
  expect(screenAll([escaped, reply])).toMatchObject([{ failed: true }, reply]);
});
