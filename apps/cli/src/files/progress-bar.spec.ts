import { ProgressBar } from './progress-bar.js';

test.each([
  [true, [`\rWaiting ${'█'.repeat(6)}${'░'.repeat(18)} 1/4\x1b[K`, '\r\x1b[K']],
  [false, []],
])('the bar is drawn only on a terminal (%s)', (isTTY, expected) => {
  const written = [];
  const bar = new ProgressBar('Waiting', 4, { isTTY, write: (text) => written.push(text) });
  bar.show(1);
  bar.clear();
  expect(written).toEqual(expected);
});
