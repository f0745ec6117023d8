// Calls that name their agent by its definition, so that `tsc` checks their input and output.
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { AsJson, Sendable } from './json-types.js';
import type { TaskRequest } from './tasks.js';

/** An agent's name, with the type of its definition. */
export interface AgentRef<Definition extends Named = Named> {
  readonly name: Definition['name'];
  /** Never set. It only carries the type. */
  readonly definition?: Definition;
}

/** A definition, or a reference to one. */
export interface Named {
  readonly name: string;
}

/** Stands for a definition that was imported with `import type`, so that none of its code is loaded. */
export function agentRef<Definition extends Named>(name: Definition['name']): AgentRef<Definition> {
  return { name };
}

type FieldOf<Owner, Key> = Key extends keyof Owner ? NonNullable<Owner[Key]> : never;
type DefinitionOf<Agent> = 'definition' extends keyof Agent ? FieldOf<Agent, 'definition'> : Agent;
type Known<Type, Otherwise> = [Type] extends [never] ? Otherwise : unknown extends Type ? Otherwise : Type;

/** What a Standard Schema takes and gives. A JSON Schema has no types, so the handler's count. */
type SchemaTypes<Schema> = Schema extends StandardSchemaV1
  ? NonNullable<Schema['~standard']['types']>
  : never;

type Signature<Definition> = [FieldOf<Definition, 'run'>] extends [never]
  ? never
  : FieldOf<Definition, 'run'> extends (input: infer Input, ctx: never) => infer Output
    ? {
        input: Known<SchemaTypes<FieldOf<Definition, 'input'>>['input'], Input>;
        output: Known<SchemaTypes<FieldOf<Definition, 'output'>>['output'], Awaited<Output>>;
      }
    : never;

/** What a caller gives an agent: the input before its schema's defaults and transforms. */
export type InputOf<Agent> = Sendable<Signature<DefinitionOf<Agent>>['input']>;

/** What a caller gets from an agent: the output after its schema, and after JSON. */
export type OutputOf<Agent> = AsJson<Signature<DefinitionOf<Agent>>['output']>;

/** The rest of a request, once its agent and input are given. */
export type TaskOptions = Omit<TaskRequest, 'agent' | 'input' | 'needs' | 'goal' | 'allocation'>;

/** A definition has fields in common with a request, and must not pass for one when its input is wrong. */
export type UntypedRequest = TaskRequest & { name?: never };

/** No request has a name. */
export function isAgent(target: unknown): target is Named {
  return typeof (target as Partial<Named> | null | undefined)?.name === 'string';
}

export function requestFor({ name }: Named, input: unknown, options?: TaskOptions): TaskRequest {
  return { ...options, agent: name, input };
}
