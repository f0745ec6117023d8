import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseInterceptors,
} from '@nestjs/common';
import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { RouteParamtypes } from '@nestjs/common/enums/route-paramtypes.enum.js';
import type { FastifyRequest } from 'fastify';
import { mergeMap, type Observable } from 'rxjs';
import { type Caller, tenantFor } from '../auth/index.js';
import { AuditLog } from './audit-log.js';

interface WithTenant {
  tenant?: string;
}

type Request = FastifyRequest<{
  Params: Record<string, string>;
  Querystring: WithTenant;
  Body: (WithTenant & { filter?: WithTenant }) | undefined;
}> & { caller: Caller };

function takesBody(context: ExecutionContext): boolean {
  const { name } = context.getHandler();
  const parameters = Reflect.getMetadata(ROUTE_ARGS_METADATA, context.getClass(), name) as object;
  return Object.keys(parameters).some((key) => key.startsWith(`${RouteParamtypes.BODY}:`));
}

/** Reads only input that the route has validated. A body that it ignores must not change the entry's tenant, or block it. */
function tenantOf(context: ExecutionContext): string | null {
  const { routeOptions, caller, body, query } = context.switchToHttp().getRequest<Request>();
  if (routeOptions.config.rules?.fleet) return null;
  const inBody = takesBody(context) ? (body?.filter?.tenant ?? body?.tenant) : undefined;
  return tenantFor(caller, inBody ?? query.tenant);
}

/** Writes an entry once the route has succeeded, and before it answers. Its target is the path's parameters. */
export function Audited(action: string, detailsOf?: (body: never, answer: never) => object): MethodDecorator {
  @Injectable()
  class Recorder implements NestInterceptor {
    constructor(private readonly audit: AuditLog) {}

    intercept(context: ExecutionContext, route: CallHandler<never>): Observable<unknown> {
      const request = context.switchToHttp().getRequest<Request>();
      return route.handle().pipe(
        mergeMap(async (answer) => {
          await this.audit.record(request.caller, {
            action,
            target: Object.values(request.params).join('/'),
            tenant: tenantOf(context),
            details: detailsOf?.(request.body as never, answer) ?? {},
          });
          return answer;
        }),
      );
    }
  }
  return UseInterceptors(Recorder);
}
