import { Controller, Delete, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { erasureQuerySchema, forgottenSchema, Refusal } from '#protocol';
import { Access, type Caller, CallerOf, tenantFor } from '../auth/index.js';
import { Answers } from '../http/index.js';
import { Forgetting } from './forgetting.js';

@ApiTags('Memory')
@Controller('v1/memories')
export class ErasureController {
  constructor(private readonly forgetting: Forgetting) {}

  @Delete()
  @Access('submit')
  @Answers("Erase a subject from every agent's memory, and from the shared knowledge", forgottenSchema)
  async erase(
    @CallerOf() caller: Caller,
    @Query({ schema: erasureQuerySchema }) { tenant, subject }: z.output<typeof erasureQuerySchema>,
  ): Promise<{ count: number }> {
    if (caller.attempt) throw new Refusal('forbidden', 'An agent may forget only its own memories.');
    return { count: await this.forgetting.erase(tenantFor(caller, tenant), subject) };
  }
}
