import { launchBrowser, openPage } from '../support/browser.js';
import { AGENTS, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['chromium'], 'in a browser', () => {
  let stack, dev, browser, page, outside;

  beforeAll(async () => {
    stack = await Stack.create();
    [dev, browser] = await Promise.all([stack.dev(AGENTS), launchBrowser()]);
  });
  beforeEach(async () => {
    ({ page, outside } = await openPage(browser, dev.url));
  });
  afterEach(async () => {
    await page.close();
    expect(outside).toEqual([]);
  });
  afterAll(async () => {
    await browser.close();
    await stack.stop();
  });

  async function signIn(key) {
    await page.getByLabel('API key').fill(key);
    await page.getByRole('button', { name: 'Sign in' }).click();
  }

  test('the link that dev prints opens the console, which leads to Bull Board, with a running job and its progress', async () => {
    const gate = stack.gate();
    const task = await dev.client.submit({ agent: 'puppet', input: { gate: gate.path, progress: 0.4 } });
    await page.goto(dev.signInUrl);
    await page.getByRole('link', { name: 'Bull Board' }).click();
    await page.getByRole('link', { name: 'dynamic-echo' }).first().waitFor();
    await page.goto(`${dev.url}/queues/queue/puppet?status=active`);
    await page.getByText(task.id.slice(0, 8)).first().waitFor();
    await page.getByText('40%').first().waitFor();
    gate.open();
  });

  test('the form refuses a wrong key, and returns to the page that was asked for', async () => {
    await dev.finish({ agent: 'single', input: { fatal: '<b id="injected">no disk</b>' } });
    const wanted = `${dev.url}/queues/queue/single?status=failed`;
    await page.goto(wanted);
    await signIn('wrong');
    expect(await page.getByRole('alert').textContent()).toBe('That key is not known here.');
    await signIn(dev.key);
    await page.getByText('<b id="injected">no disk</b>').first().waitFor();
    expect([page.url(), await page.locator('#injected').count()]).toEqual([wanted, 0]);
  });

  test('the cookie serves its own pages, and is hidden from scripts', async () => {
    await page.goto(`${dev.url}/sign-in?next=//example.invalid`);
    await signIn(dev.key);
    await page.waitForURL(`${dev.url}/`);
    const found = await page.evaluate(`(async () => [
      (await fetch('/v1/tasks')).status,
      (await fetch('/v1/tasks', { method: 'POST', body: '{"agent":"echo"}' })).status,
      document.cookie,
    ])()`);
    expect(found).toEqual([200, 202, '']);
  });

  test('a forged link leads to the form', async () => {
    await page.goto(`${dev.signInUrl}x`);
    expect(await page.getByRole('alert').textContent()).toMatch(/link has expired/);
  });

  test('/docs shows the routes, with no key and no CDN', async () => {
    await page.goto(`${dev.url}/docs`);
    await page.getByPlaceholder('Filter by tag').fill('Tasks');
    await page.getByText('Submit up to 1,000 tasks, all or none').waitFor();
    expect(await page.title()).toBe('God Mode API');
  });
});
