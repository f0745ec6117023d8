import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  UseInterceptors,
} from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { mergeMap, type Observable } from 'rxjs';
import { type Caller, tenantFor } from '../auth/index.js';
import { Audit } from './audit.js';

interface Named {
  tenant?: string;
}

type Request = FastifyRequest<{
  Params: Record<string, string>;
  Querystring: Named;
  Body: (Named & { filter?: Named }) | undefined;
}> & { caller: Caller };

/** The route has checked the request by now. */
function tenantOf({ routeOptions, caller, body, query }: Request): string | null {
  if (routeOptions.config.terms?.fleet) return null;
  return tenantFor(caller, body?.filter?.tenant ?? body?.tenant ?? query.tenant);
}

/** Writes an entry once the route has succeeded, and before it answers. Its target is the path's parameters. */
export function Audited(action: string, detailsOf?: (body: never, answer: never) => object): MethodDecorator {
  @Injectable()
  class Recorder implements NestInterceptor {
    constructor(private readonly audit: Audit) {}

    intercept(context: ExecutionContext, route: CallHandler<never>): Observable<unknown> {
      const request = context.switchToHttp().getRequest<Request>();
      return route.handle().pipe(
        mergeMap(async (answer) => {
          await this.audit.record(request.caller, {
            action,
            target: Object.values(request.params).join('/'),
            tenant: tenantOf(request),
            details: detailsOf?.(request.body as never, answer) ?? {},
          });
          return answer;
        }),
      );
    }
  }
  return UseInterceptors(Recorder);
}
