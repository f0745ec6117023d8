// Node has no list of what one piece of code has started, so this builds one from its hooks and channels.
import { createHook } from 'node:async_hooks';
import { subscribe } from 'node:diagnostics_channel';
import type { ClientRequest } from 'node:http';
import { scopes } from './step-scope.js';

interface Handle {
  hasRef(): boolean;
  _destroyed?: boolean;
  _repeat?: number | null;
}

/** Each of these calls back exactly once. */
const REQUESTS = new Set(['FSREQCALLBACK', 'FSREQPROMISE', 'GETADDRINFOREQWRAP', 'TCPCONNECTWRAP']);
const FIRST_PRUNE_AT = 64;

const unansweredIds = new Set<number>();
const endedFetches = new WeakSet<object>();

/** It is called after every callback in the process, so it is on only while a request is unanswered. */
const answers = createHook({
  after(id) {
    if (unansweredIds.delete(id) && unansweredIds.size === 0) answers.disable();
  },
});

const currentTracker = () => scopes.getStore()?.io;

function noteResource(id: number, type: string, _trigger: number, resource: object): void {
  if (type === 'PROMISE') return;
  if (type === 'Timeout' || type === 'PROCESSWRAP') {
    const handle = resource as Handle;
    // An interval never ends, so nothing can be waiting for that.
    currentTracker()?.add(() => handle.hasRef() && !handle._destroyed && !handle._repeat);
  } else if (REQUESTS.has(type) && currentTracker()) {
    currentTracker()?.add(() => unansweredIds.has(id));
    unansweredIds.add(id);
    answers.enable();
  }
}

const onRequest = (channel: string, listener: (request: ClientRequest) => unknown) =>
  subscribe(channel, (message) => void listener((message as { request: ClientRequest }).request));

let isListening = false;

function listen(): void {
  isListening = true;
  createHook({ init: noteResource }).enable();
  onRequest('http.client.request.start', (request) => currentTracker()?.add(() => !request.destroyed));
  onRequest('undici:request:create', (request) => currentTracker()?.add(() => !endedFetches.has(request)));
  for (const ending of ['trailers', 'error'])
    onRequest(`undici:request:${ending}`, (request) => endedFetches.add(request));
}

/** The timers, requests, file operations and processes that a handler has started outside any step. */
export class IoTracker {
  private isActive: (() => boolean)[] = [];
  private pruneAt = FIRST_PRUNE_AT;

  constructor() {
    if (!isListening) listen();
  }

  get isBusy(): boolean {
    this.prune();
    return this.isActive.length > 0;
  }

  add(isActive: () => boolean): void {
    if (this.isActive.length >= this.pruneAt) this.prune();
    this.isActive.push(isActive);
  }

  private prune(): void {
    this.isActive = this.isActive.filter((isActive) => isActive());
    this.pruneAt = FIRST_PRUNE_AT + 2 * this.isActive.length;
  }
}
