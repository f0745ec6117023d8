const { chmodSync, mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

/** Makes the folder for `templates.mjs`. It lasts for one run, so no template is older than the build. */
module.exports = () => {
  const folder = mkdtempSync(join(tmpdir(), 'godmode-templates-'));
  // Postgres may run as another user.
  chmodSync(folder, 0o755);
  process.env.TEST_TEMPLATES = folder;
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
};
