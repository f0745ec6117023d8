// `ctx.call`, `ctx.map` and `ctx.detach`. Each takes requests, or else an agent with inputs of its type.
import type { ChildResult, ChildState, TaskRequest } from '#protocol';
import {
  type InputOf,
  isAgent,
  type Named,
  type OutputOf,
  requestFor,
  type TaskOptions,
  type UntypedRequest,
} from '#protocol/agent-ref';
import { mapStep } from './journal/step-promise.js';
import type { Steps } from './journal/steps.js';

export interface Call {
  <Agent extends Named>(
    name: string,
    agent: Agent,
    input: InputOf<Agent>,
    options?: TaskOptions,
  ): Promise<OutputOf<Agent>>;
  <Output = unknown>(name: string, task: UntypedRequest): Promise<Output>;
}

export interface Detach {
  <Agent extends Named>(
    name: string,
    agent: Agent,
    input: InputOf<Agent>,
    options?: TaskOptions,
  ): Promise<string>;
  (name: string, task: UntypedRequest): Promise<string>;
}

interface MapOptions {
  concurrency?: number;
  outputs?: boolean;
}

export interface MapCall {
  <Agent extends Named>(
    name: string,
    agent: Agent,
    inputs: readonly InputOf<Agent>[],
    options: TaskOptions & MapOptions & { outputs: false },
  ): Promise<ChildState[]>;
  <Agent extends Named>(
    name: string,
    agent: Agent,
    inputs: readonly InputOf<Agent>[],
    options?: TaskOptions & MapOptions & { outputs?: true },
  ): Promise<ChildResult<OutputOf<Agent>>[]>;
  (name: string, tasks: TaskRequest[], options: MapOptions & { outputs: false }): Promise<ChildState[]>;
  <Output = unknown>(
    name: string,
    tasks: TaskRequest[],
    options?: MapOptions & { outputs?: true },
  ): Promise<ChildResult<Output>[]>;
}

export function startChild(steps: Steps, kind: 'call' | 'detach') {
  return (name: string, target: Named | TaskRequest, input?: unknown, options?: TaskOptions) =>
    steps.wait<never>(kind, name, { tasks: [isAgent(target) ? requestFor(target, input, options) : target] });
}

/** In the typed form, `concurrency` and `outputs` are the map's, and the other options are each child's. */
function mapRequest(agent: Named, inputs: unknown, options: TaskOptions & MapOptions = {}) {
  const { concurrency, outputs, ...each } = options;
  // What is no list is passed on, and refused with the other faults of a request.
  const tasks = Array.isArray(inputs) ? inputs.map((input) => requestFor(agent, input, each)) : inputs;
  return { concurrency, outputs, tasks };
}

export function startMap(steps: Steps) {
  return (
    name: string,
    target: Named | TaskRequest[],
    second?: object,
    options?: TaskOptions & MapOptions,
  ) => {
    const request = isAgent(target) ? mapRequest(target, second, options) : { ...second, tasks: target };
    const count = Array.isArray(request.tasks) ? request.tasks.length : 0;
    return mapStep(steps.wait<never[]>('map', name, request), (results) =>
      steps.checkMap(name, count, results),
    );
  };
}
