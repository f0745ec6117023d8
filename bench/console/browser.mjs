import { chromium } from 'playwright-core';
import { programs } from '../../test/support/programs.mjs';

/** A page of a browser that is signed in. */
export async function openBrowser(rig, { url, key }, options = {}) {
  const browser = await chromium.launch({ executablePath: programs.chromium });
  rig.defer(() => browser.close());
  const context = await browser.newContext({
    baseURL: url,
    viewport: { width: 1440, height: 900 },
    ...options,
  });
  const page = await context.newPage();
  await page.goto('/sign-in?next=/workers');
  await page.locator('input[name=key]').fill(key);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await page.waitForURL((address) => address.pathname !== '/sign-in');
  return page;
}
