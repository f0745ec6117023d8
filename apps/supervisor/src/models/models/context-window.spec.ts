import fc from 'fast-check';
import { promptBytes, trim } from './context-window.js';

const text = fc.nat(300).map((length) => 'x'.repeat(length));
const plain = (role) => text.map((content) => [{ role, content }]);
const toolTurn = fc.array(text, { minLength: 1, maxLength: 3 }).map((results) => [
  {
    role: 'assistant',
    content: '',
    toolCalls: results.map((_, id) => ({ id: `${id}`, name: 't', arguments: '{}' })),
  },
  ...results.map((content, id) => ({ role: 'tool', toolCallId: `${id}`, name: 't', content })),
]);
const conversation = fc
  .tuple(
    plain('user'),
    fc.array(fc.oneof(plain('user'), plain('assistant'), plain('system'), toolTurn), { maxLength: 15 }),
  )
  .map(([first, rest]) => [first, ...rest]);

test('trimming keeps whole turns, the system text and the newest turn, and fits unless nothing more can go', () => {
  const property = fc.property(conversation, fc.nat(3000), (turns, maxBytes) => {
    const trimmed = trim({ messages: turns.flat() }, maxBytes);
    const kept = turns.filter(([first]) => trimmed.messages.includes(first));
    expect(trimmed.messages).toEqual(kept.flat());

    const isSystem = ([{ role }]) => role === 'system';
    expect(kept.filter(isSystem)).toEqual(turns.filter(isSystem));
    const conversational = kept.filter((turn) => !isSystem(turn));
    expect(conversational[0][0].role).toBe('user');
    expect(conversational.at(-1)).toBe(turns.findLast((turn) => !isSystem(turn)));
    if (promptBytes(trimmed) > maxBytes) expect(conversational.length).toBeLessThanOrEqual(2);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the first user message is dropped only if it does not fit with the newest', () => {
  const messages = [500, 100, 100, 100].map((length) => ({ role: 'user', content: 'x'.repeat(length) }));
  const lengthsAt = (maxBytes) => trim({ messages }, maxBytes).messages.map(({ content }) => content.length);
  expect(lengthsAt(750)).toEqual([500, 100, 100]);
  expect(lengthsAt(400)).toEqual([100, 100, 100]);
});
