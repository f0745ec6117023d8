import { readFileSync } from 'node:fs';
import { KEY } from './stack.js';

export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 390, height: 800 };

export async function signIn(page, key) {
  await page.getByLabel('API key').fill(key);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('link', { name: 'God Mode' }).waitFor();
}

/**
 * A page of the console, signed in through the form with `key` (unless that is null) and opened at `path`. `errors` gathers what it
 * throws or logs as an error, and whatever it asks of another origin, which is blocked.
 */
export async function openConsole(browser, url, { key = KEY, path = '/', ...options } = {}) {
  const context = await browser.newContext({
    baseURL: url,
    viewport: DESKTOP,
    reducedMotion: 'reduce',
    ...options,
  });
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(`${message.text()} (${message.location().url})`);
  });
  await page.route(
    (address) => address.origin !== url,
    (route) => route.abort(),
  );
  if (key === null) {
    await page.goto(path);
  } else {
    await page.goto(`/sign-in?next=${encodeURIComponent(path)}`);
    await signIn(page, key);
  }
  return { page, errors, close: () => context.close() };
}

/** The serious and critical findings of axe on the page as it is now. */
export async function axeFindings(page) {
  await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(`axe.run({ resultTypes: ['violations'] })`);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}

/** Presses the button that opens a dialog, fills in its fields by their labels, and carries it out. */
export async function useDialog(page, opener, fields = {}) {
  await page.getByRole('button', { name: opener }).click();
  const dialog = page.getByRole('dialog');
  for (const [label, text] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(text);
  await dialog.locator('[type=submit]').click();
  return dialog;
}

/** The statuses with which a supervisor serves the script and the style that the console's page names. */
export async function assetStatuses(url) {
  const html = await (await fetch(url)).text();
  const paths = html.match(/\/assets\/[^"]+\.(js|css)/g) ?? [];
  return [...new Set(await Promise.all(paths.map(async (path) => (await fetch(url + path)).status)))];
}

export const rowWith = (page, text) => page.getByRole('row').filter({ hasText: text });
