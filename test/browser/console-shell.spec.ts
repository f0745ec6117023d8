import { axeFindings, DESKTOP, PHONE, rowWith, signIn, useDialog } from '../support/console.js';
import { until } from '../support/process.mjs';
import { furnish } from '../support/shop/furnish.mjs';
import { HOSTILE, Shop } from '../support/shop/shop.js';
import { KEY } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

/** Each with a text that it shows once it has loaded. */
const PAGES = {
  '/agents': 'stock-keeper',
  '/agents/refund': 'As on the receipt',
  '/agents/refund/workers': 'healthy',
  '/agents/refund/definition': 'Input schema',
  '/agents/triage/memories': HOSTILE,
  '/workers': 'online',
  '/approvals': HOSTILE,
  '/schedules': 'At 09:00, Monday through Friday',
  '/channels': 'stock-keeper',
  '/channels/orders.placed': '<img id=',
  '/board': '<img id=',
  '/usage?by=tenant': HOSTILE,
  '/keys': HOSTILE,
  '/audit': '<img id=',
};

const EMPTY_PAGES = {
  '/approvals': 'Nothing is waiting for a decision',
  '/schedules': 'No schedules yet',
  '/agents/triage/memories': 'Nothing is remembered yet',
  '/channels': 'No channels yet',
  '/board': 'The board is empty',
  '/usage': 'No model was called in these days',
  '/nowhere': 'There is no page at this address',
};

const linksOf = async (page) =>
  (await page.getByRole('navigation', { name: 'Sections' }).getByRole('link').allInnerTexts()).map((text) =>
    text.replace(/\d/g, '').trim(),
  );

const heading = (page, name) => page.getByRole('heading', { name, exact: true }).waitFor();

describeWith(['chromium', 'postgres'], "the console's shell", () => {
  const shop = new Shop();

  beforeAll(async () => {
    await shop.start();
    await furnish(shop.client, HOSTILE);
  });
  afterEach(async () => expect(await shop.closeTabs()).toEqual([]));
  afterAll(() => shop.stop());

  test.each([
    ['light, on a desktop', { colorScheme: 'light', viewport: DESKTOP }],
    ['dark, on a phone', { colorScheme: 'dark', viewport: PHONE }],
  ])(
    'in %s, every page fits, passes axe, and shows what others wrote as text',
    async (_name, options) => {
      const { page } = await shop.open('/agents', options);
      for (const [path, text] of Object.entries(PAGES)) {
        await page.goto(path);
        await page.getByRole('main').getByText(text).first().waitFor();
        expect({
          path,
          findings: await axeFindings(page),
          width: await page.evaluate('document.documentElement.scrollWidth'),
          injected: await page.locator('#injected').count(),
        }).toEqual({ path, findings: [], width: options.viewport.width, injected: 0 });
      }
    },
    300_000,
  );

  test('a tenant with no data sees what each page is for', async () => {
    const { page } = await shop.open('/board');
    await useDialog(page, 'Tenant: default', { Tenant: 'new/one' });
    await page.waitForURL('/tenants/new%2Fone/board');
    for (const [path, title] of Object.entries(EMPTY_PAGES)) {
      await page.goto(`/tenants/new%2Fone${path}`);
      await heading(page, title);
    }
    await page.getByRole('link', { name: 'Schedules' }).click();
    await page.waitForURL('/tenants/new%2Fone/schedules');
  });

  test('the first page needs under 300 KB of script', async () => {
    const { page } = await shop.open('/');
    await heading(page, 'Overview');
    await page.locator('.loading').first().waitFor({ state: 'detached' });
    const sizes = await page.evaluate(
      `performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).map((script) => script.encodedBodySize)`,
    );
    expect(Math.min(...sizes)).toBeGreaterThan(0);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
  });

  test('a visitor is led through the form to the page that was asked for, and can sign out', async () => {
    const { page, errors } = await shop.open('/usage?by=model', { key: null });
    await heading(page, 'Sign in to God Mode');
    expect(await axeFindings(page)).toEqual([]);
    await signIn(page, ` ${KEY} `);
    await page.getByRole('table', { name: 'Usage by model' }).waitFor();

    await page.getByRole('button', { name: 'Sign out' }).click();
    await heading(page, 'Sign in to God Mode');
    await page.goto('/keys');
    await page.waitForURL('/sign-in?next=%2Fkeys');
    expect(errors.splice(0)).toEqual(Array(2).fill(expect.stringMatching(/401.*\/v1\/me/)));
  });

  test('it is worked by keyboard alone', async () => {
    const { page } = await shop.open('/board');
    await rowWith(page, 'shop.notice').waitFor();
    for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
    await page.getByRole('dialog', { name: 'New entry' }).waitFor();
    await page.keyboard.press('Escape');
    await page.locator('button:focus', { hasText: 'New entry' }).waitFor();

    await page.keyboard.press('Control+k');
    await page.getByRole('option', { name: 'Keys' }).waitFor();
    await page.keyboard.type('RE');
    await page.getByRole('option', { name: 'review' }).waitFor();
    expect(await axeFindings(page)).toEqual([]);
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key);
    await heading(page, 'review');
    await page.locator('main:focus').waitFor();
  });

  test('a chosen theme overrules the system, and outlasts a reload', async () => {
    const { page } = await shop.open('/board', { colorScheme: 'dark' });
    const background = () => page.evaluate('getComputedStyle(document.body).backgroundColor');
    expect(await background()).toBe('rgb(14, 15, 19)');
    await page.getByRole('button', { name: 'Change to light' }).click();
    await page.reload();
    await heading(page, 'Board');
    expect(await background()).toBe('rgb(247, 247, 249)');
  });

  test('on a phone, the menu opens the sections', async () => {
    const { page } = await shop.open('/board', { viewport: PHONE });
    await page.getByRole('button', { name: 'Menu' }).click();
    await page.getByRole('link', { name: 'Approvals 2' }).click();
    await page.getByRole('article', { name: 'pay' }).waitFor();
    expect(await page.getByRole('navigation').count()).toBe(0);
  });

  describe('a key sees only what it may', () => {
    test('one that only reads has no keys, no Bull Board and no button that would be refused', async () => {
      const key = await shop.keyWith({ scopes: ['read'], tenant: 'default' });
      const { page, errors } = await shop.open('/agents', { key });
      expect((await linksOf(page)).join(', ')).toBe(
        'Overview, Tasks, Approvals, Schedules, Agents, Workers, Rooms, Channels, Board, Usage',
      );
      for (const path of ['/agents', '/approvals', '/schedules', '/channels', '/board']) {
        await page.goto(path);
        await page.getByRole('main').getByText(PAGES[path]).first().waitFor();
        const buttons = page.getByRole('main').getByRole('button', { name: /^(?!Copy)/ });
        expect([path, await buttons.count()]).toEqual([path, 0]);
      }

      await page.goto('/keys');
      await heading(page, 'Your key may not see this');
      expect(await page.getByRole('alert').textContent()).toBe('This needs a key with the scope "admin".');
      expect(errors.splice(0)).toEqual([expect.stringMatching(/403.*\/v1\/keys/)]);
    });

    test('one that is bound to agents has their tasks, their approvals and them', async () => {
      const key = await shop.keyWith({ scopes: ['read'], agents: ['refund'] });
      const { page } = await shop.open('/agents', { key });
      await rowWith(page, 'refund').waitFor();
      expect(await linksOf(page)).toEqual(['Tasks', 'Approvals', 'Agents']);
      await page.getByRole('link', { name: 'Approvals 1' }).click();
      await page.getByRole('article', { name: 'pay' }).waitFor();
      expect(await page.getByRole('article').count()).toBe(1);
    });

    test('one that cannot read is told so', async () => {
      const { page } = await shop.open('/', { key: await shop.keyWith({ scopes: ['submit'] }) });
      await heading(page, 'Your key may not read anything');
      expect(await linksOf(page)).toEqual([]);
    });

    test('one that is revoked is sent to the form', async () => {
      const { id, key } = await shop.client.keys.create({ name: 'leaver', scopes: ['read'] });
      const { page, errors } = await shop.open('/board', { key });
      await rowWith(page, 'shop.notice').waitFor();
      // The form is held back until a second request has been refused, which must not ask for it again.
      const refused = new Set();
      page.on('requestfinished', async (request) => {
        if ((await request.response())?.status() === 401) refused.add(request);
      });
      let visits = 0;
      await page.route('**/sign-in?*', async (route) => {
        visits++;
        await until(() => refused.size > 1);
        await route.continue();
      });
      await shop.client.keys.revoke(id);
      await page.waitForURL('/sign-in?next=%2Fboard');
      expect(visits).toBe(1);
      expect(errors.splice(0).filter((error) => !error.includes('401'))).toEqual([]);
    });

    test('a link with a dead key says so', async () => {
      const { page, errors } = await shop.open('/approvals?token=gmk_dead', { key: null });
      await heading(page, 'This link no longer works');
      expect(errors.splice(0)).toEqual([expect.stringContaining('401')]);
    });
  });

  test('through a restart a page keeps what it had, says so, and then catches up', async () => {
    const { page, errors } = await shop.open('/board');
    await rowWith(page, 'shop.notice').waitFor();
    await shop.api.process.stop('SIGKILL');
    const banner = page.getByText('The supervisor is not answering');
    await banner.waitFor();
    expect(await rowWith(page, 'shop.notice').count()).toBe(1);

    // This page's script has not been fetched yet.
    await page.getByRole('link', { name: 'Schedules' }).click();
    await heading(page, 'This will load once the supervisor answers');

    await shop.restart();
    await rowWith(page, 'morning-digest').waitFor();
    await shop.client.board.put('shop.reopened', true);
    await page.getByRole('link', { name: 'Board', exact: true }).click();
    await rowWith(page, 'shop.reopened').waitFor();
    await until(async () => (await banner.count()) === 0);
    expect(errors.splice(0).filter((error) => !error.includes('net::ERR_'))).toEqual([]);
  });
});
