import { applyDecorators, createParamDecorator } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiQuery } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { Refusal, type Scope, tenantQuerySchema } from '#protocol';
import { parseRequest } from '#validation/parse';
import { type Caller, hasScope, tenantFor } from './caller.js';

/** The ways in which a caller can be narrower than a tenant. */
export type Binding = 'attempt' | 'agents' | 'task' | 'room' | 'subject' | 'follower';

export const EVERY_BINDING: Binding[] = ['attempt', 'agents', 'task', 'room', 'subject', 'follower'];
/** The bindings that limit which tasks a caller may access. */
export const TASK_BINDINGS: Binding[] = ['attempt', 'agents', 'task'];
/** For a route that keeps other subjects' tasks from a subject's key. */
export const TASK_AND_SUBJECT_BINDINGS: Binding[] = [...TASK_BINDINGS, 'subject'];
/** For a route that also shows a follower no more than it may see. */
export const FOLLOWER_BINDINGS: Binding[] = [...TASK_AND_SUBJECT_BINDINGS, 'follower'];

export interface AccessRules {
  /** A bound caller is refused unless each of its bindings is listed. */
  admits?: Binding[];
  /** It concerns every tenant, so a key that is bound to one is refused. */
  fleet?: boolean;
  /** An attempt may access the whole of its own tree, and not only its descendants. */
  wholeTree?: boolean;
  /** An undo's attempt may access the task that it replays. */
  undoneTask?: boolean;
  /** A subject's key may access only what a follower may, and so no child or undo. */
  submittedOnly?: boolean;
  /** Any other caller is refused before its body is read. */
  attemptOnly?: boolean;
}

/** `any` is whatever scope the caller has. */
export type RequiredScope = Scope | 'any';

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | null;
  }
  interface FastifyContextConfig {
    access?: RequiredScope | 'public';
    rules?: AccessRules;
  }
}

/** Who may use a route. One that does not say needs an admin key that is bound to nothing. */
export function Access(
  access: RequiredScope | 'public',
  rules: AccessRules = {},
  bodyLimit?: number,
): MethodDecorator {
  return access === 'public'
    ? RouteConfig({ access })
    : applyDecorators(RouteConfig({ access, rules, bodyLimit }), ApiBearerAuth());
}

export const CallerOf = createParamDecorator(
  (_data, context) => context.switchToHttp().getRequest<FastifyRequest>().caller,
);

/** The request's tenant, for a route that takes no other query parameter. */
export const Tenant = createParamDecorator(
  (_data, context) => {
    const { caller, query } = context.switchToHttp().getRequest<FastifyRequest & { caller: Caller }>();
    return tenantFor(caller, parseRequest(tenantQuerySchema, query).tenant);
  },
  [
    (target, method = '') => {
      const document = ApiQuery({ name: 'tenant', required: false, type: String });
      document(target, method, Object.getOwnPropertyDescriptor(target, method) ?? {});
    },
  ],
);

const BOUND_CALLERS: Record<Binding, string> = {
  attempt: "An attempt's token",
  agents: 'A key that is bound to agents',
  task: 'A key that is bound to a task',
  room: 'A key that is bound to a room',
  subject: 'A key that is bound to a subject',
  follower: 'A customer\'s key without the scope "read"',
};

/** An attempt's `agents` and a room key's `subject` only say how it acts where it is admitted. */
function bindingsOf(caller: Caller): Binding[] {
  if (caller.attempt) return ['attempt'];
  return caller.room === undefined ? EVERY_BINDING.filter((each) => caller[each] !== undefined) : ['room'];
}

export const needsAttempt = () =>
  new Refusal('forbidden', "This needs an attempt's token, as in GODMODE_KEY.");

/** `room` is the one that is asked for. Access to a task is checked by `TaskAccess`. */
export function assertAccess(
  caller: Caller,
  needed: RequiredScope,
  { admits = [], fleet, attemptOnly, room }: AccessRules & { room?: string } = {},
): void {
  if (needed !== 'any' && !hasScope(caller, needed)) {
    const scopes = needed === 'follow' ? '"read" or "follow"' : `"${needed}"`;
    throw new Refusal('forbidden', `This needs a key with the scope ${scopes}.`);
  }
  if (fleet && caller.tenant !== null) {
    throw new Refusal('forbidden', 'This concerns every tenant, so it needs a key that is bound to none.');
  }
  if (attemptOnly && !caller.attempt) throw needsAttempt();
  const refused = bindingsOf(caller).find((each) => !admits.includes(each));
  if (refused) throw new Refusal('forbidden', `${BOUND_CALLERS[refused]} cannot do this.`);
  if (caller.room !== undefined && room !== undefined && room !== caller.room) {
    throw new Refusal('forbidden', `This key is bound to the room "${caller.room}".`);
  }
}
