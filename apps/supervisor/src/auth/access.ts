import { applyDecorators, createParamDecorator } from '@nestjs/common';
import { RouteConfig } from '@nestjs/platform-fastify';
import { ApiBearerAuth, ApiQuery } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import { type AttemptRef, parseRequest, Refusal, tenantQuerySchema } from '#protocol';

export type Scope = 'submit' | 'read' | 'approve' | 'worker' | 'metrics' | 'admin';

/** Who made a request. */
export interface Caller {
  name: string;
  scopes: Scope[];
  /** Set for an attempt's token. */
  attempt?: AttemptRef;
  /** For an attempt in a Job: the id of the pod that calls. */
  pod?: string;
  /** Null for a key that may name any tenant. */
  tenant: string | null;
}

declare module 'fastify' {
  interface FastifyRequest {
    caller: Caller | null;
  }
  interface FastifyContextConfig {
    access?: Scope | 'public';
  }
}

/** The scope that a route needs. A route that does not say needs `admin`. */
export function Access(access: Scope | 'public'): MethodDecorator {
  return access === 'public'
    ? RouteConfig({ access })
    : applyDecorators(RouteConfig({ access }), ApiBearerAuth());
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

export function assertScope({ scopes }: Caller, scope: Scope): void {
  if (scopes.includes(scope) || scopes.includes('admin')) return;
  throw new Refusal('forbidden', `This needs a key with the scope "${scope}".`);
}

/** The tenant whose data a request touches. */
export function tenantFor(caller: Caller, asked: string | undefined): string {
  if (caller.tenant !== null && asked !== undefined && asked !== caller.tenant) {
    throw new Refusal('forbidden', `This key is bound to the tenant "${caller.tenant}".`);
  }
  return caller.tenant ?? asked ?? 'default';
}
