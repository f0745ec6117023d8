import { readFileSync } from 'node:fs';
import { KEY } from './stack.js';

export const DESKTOP = { width: 1360, height: 860 };
export const PHONE = { width: 390, height: 800 };

/**
 * A page of the console, signed in through the form with `key` and opened at `path`. `errors` gathers what it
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
  await page.goto(`/sign-in?next=${encodeURIComponent(path)}`);
  await page.locator('input[name=key]').fill(key);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.getByRole('main').waitFor();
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
