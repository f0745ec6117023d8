import { chromium } from 'playwright-core';
import { programs } from './programs.mjs';

export function launchBrowser() {
  return chromium.launch({ executablePath: programs.chromium, args: ['--disable-quic'] });
}

/** A page with no cookies. Whatever it asks of another origin is blocked, and noted in `outside`. */
export async function openPage(browser, origin) {
  const page = await browser.newPage();
  const outside = [];
  await page.route(
    (url) => url.origin !== origin,
    (route) => {
      outside.push(route.request().url());
      return route.abort();
    },
  );
  return { page, outside };
}
