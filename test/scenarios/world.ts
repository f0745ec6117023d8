import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** The services that a scenario's agent calls. It notes each call, and fails or holds those that the scenario names. */
export class World {
  calls = [];
  handlers;
  url;
  private readonly releases = new Map();
  private readonly server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, this.url);
    const answer =
      pathname === '/handler'
        ? this.handlers[searchParams.get('path')]
        : await this.answer(pathname.slice(1), await json(request));
    response.end(JSON.stringify(answer));
  });

  constructor(private readonly scenario) {
    this.handlers = { root: scenario.handler, ...scenario.handlers };
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  /** An undo is shown with the result that it was given. */
  get effects() {
    return this.calls
      .filter(({ route }) => route !== 'check')
      .map(({ label, result }) => (result === undefined ? label : `undo ${result}`));
  }

  callsOf(label) {
    return this.calls.filter((call) => call.label === label);
  }

  release(label) {
    this.releases.get(label)();
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  private async answer(route, call) {
    const label = route === 'undo' ? `undo ${call.name}` : call.name;
    this.calls.push({ ...call, route, label });
    const count = this.callsOf(label).length;
    if (count === 1 && this.scenario.hangs?.includes(label))
      await new Promise((resolve) => this.releases.set(label, resolve));
    return count <= (this.scenario.fails?.[label] ?? 0)
      ? { error: `${label} failed` }
      : { result: `${label} ${count}` };
  }
}
