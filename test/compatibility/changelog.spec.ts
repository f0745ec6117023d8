import { acceptedBreaks, assertAccepted } from './changelog.js';

test('a break is accepted only inside an upgrade step that is not yet released', () => {
  const changelog = `# Changelog
<!-- break: in the introduction -->

## Unreleased

- A is gone. **Upgrade:** use B.
  <!-- break: one -->
  <!-- break: \`two\` -->
- C is gone. <!-- break: with no step -->
- D is gone. **Upgrade:** <!-- break: with an empty step -->

## 0.2.0

- E is gone. **Upgrade:** use F. <!-- break: released -->
`;
  expect(acceptedBreaks(changelog)).toEqual(['one', '`two`']);
});

test('a break that is not accepted fails, and so does a comment that matches none', () => {
  expect(() => assertAccepted(['one'], ['one'])).not.toThrow();
  expect(() => assertAccepted(['one', 'two'], ['one'])).toThrow(/last release:\n {2}two\nUndo them/);
  expect(() => assertAccepted([], ['one'])).toThrow(/not found:\n {2}one\n/);
});
