import type { Activity, Attention, Logs, Range, Timeline } from '#protocol';
import type { CallOptions } from './options.js';
import type { Routes } from './routes.js';
import { readStream } from './sse.js';

export interface RangeOptions extends CallOptions {
  /** The last hour by default. */
  range?: Range;
}

export interface CursorOptions extends CallOptions {
  /** The `cursor` of the previous response. */
  cursor?: string;
}

export interface ChangeOptions extends CallOptions {
  /** Follows only this task's tree, with its steps and logs. */
  taskId?: string;
}

const taskPath = (id: string, rest: string) => `/v1/tasks/${encodeURIComponent(id)}/${rest}`;

/** What a tenant's tasks are doing, in the form that a dashboard needs. */
export class Insight {
  constructor(private readonly routes: Routes) {}

  /** Throughput, backlog, wait and spend over time. */
  activity(options: RangeOptions = {}): Promise<Activity> {
    return this.routes.call({ path: '/v1/activity', query: { range: options.range } }, options);
  }

  /** What needs a person now. */
  attention(options: RangeOptions = {}): Promise<Attention> {
    return this.routes.call({ path: '/v1/attention', query: { range: options.range } }, options);
  }

  /** When a task and its descendants changed state, and their steps. */
  timeline(id: string, options: CursorOptions = {}): Promise<Timeline> {
    return this.routes.call({ path: taskPath(id, 'timeline'), query: { cursor: options.cursor } }, options);
  }

  /** The lines that a task and its descendants logged, and its own text and progress. */
  logs(id: string, options: CursorOptions = {}): Promise<Logs> {
    return this.routes.call({ path: taskPath(id, 'logs'), query: { cursor: options.cursor } }, options);
  }

  /** Yields once it has connected, and then whenever there is something new to read. It ends with its connection. */
  async *changes(options: ChangeOptions = {}): AsyncGenerator<void> {
    const { transport } = this.routes;
    const path = options.taskId ? taskPath(options.taskId, 'changes') : '/v1/changes';
    const call = this.routes.scoped({ path }, options);
    try {
      for await (const messages of readStream(transport, call)) if (messages.length > 0) yield;
    } catch (error) {
      options.signal?.throwIfAborted();
      throw transport.explain(error);
    }
  }
}
