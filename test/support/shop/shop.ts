import { join } from 'node:path';
import { launchBrowser } from '../browser.js';
import { openConsole } from '../console.js';
import { ModelServer } from '../model-server.mjs';
import { Stack } from '../stack.js';

/** Markup that would run and a formula that would compute, if either were taken for more than text. */
export const HOSTILE = '=1+1 <img id="injected" src=x onerror="document.title=1"> Zoë';

/** A supervisor, a worker with the shop's agents, a model and a browser, for one suite. */
export class Shop {
  stack;
  models;
  api;
  client;
  private env;
  private browser;
  private tabs = [];

  async start(workerOptions) {
    [this.stack, this.models, this.browser] = await Promise.all([
      Stack.create(['postgres']),
      ModelServer.start(),
      launchBrowser(),
    ]);
    this.env = this.models.variables();
    this.api = await this.stack.supervisor({ env: this.env });
    this.client = this.api.client;
    await this.stack.worker(this.api, join(__dirname, 'agents'), {}, workerOptions);
    await this.api.online('triage');
  }

  /** Takes the place of a supervisor that has been stopped. */
  async restart() {
    this.api = await this.stack.supervisor({ port: this.api.port, env: this.env });
  }

  async open(path, options) {
    const tab = await openConsole(this.browser, this.api.url, { path, ...options });
    this.tabs.push(tab);
    return tab;
  }

  async keyWith(request) {
    return (await this.client.keys.create({ name: 'visitor', ...request })).key;
  }

  /** Gives the errors that the tabs have logged. A test that expects some takes them out first. */
  async closeTabs() {
    const tabs = this.tabs.splice(0);
    const errors = tabs.flatMap(({ errors }) => errors);
    for (const { close } of tabs) await close();
    return errors;
  }

  async stop() {
    await this.browser.close();
    await this.stack.stop();
    await this.models.stop();
  }
}
