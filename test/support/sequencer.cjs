const { existsSync } = require('node:fs');
const { join, relative } = require('node:path');
const { default: Sequencer } = require('@jest/test-sequencer');

const ROOT = join(__dirname, '../..');

/** From the files that take longest to those that take least. The rest are specs of pure logic. */
const RANKS = [
  (path) => /^test\/(package|kubernetes|chaos)\//.test(path),
  // A short file whose tests are in a folder of the same name.
  (path) => existsSync(join(ROOT, path.replace(/\.spec\.ts$/, ''))),
  (path) => /^test\/(browser|security)\/|\/(start-up|examples|dynamic-agents)\.spec/.test(path),
  (path) => path.startsWith('test/'),
  () => true,
];

const rankOf = ({ path }) => RANKS.findIndex((matches) => matches(relative(ROOT, path)));

/** Starts the long files first, so that a run does not end with one worker busy. In a fresh clone Jest knows only sizes. */
module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rankOf(a) - rankOf(b));
  }
};
