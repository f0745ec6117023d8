import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { LessThan } from 'typeorm';
import type { z } from 'zod';
import {
  type AuditEntry,
  auditEntrySchema,
  auditFilterSchema,
  idListQuerySchema,
  type Page,
  pageOf,
} from '#protocol';
import { DocumentedResponse, Database, toPage } from '../../platform/index.js';
import { Access, type Caller, CallerOf, tenantsSeenBy } from '../auth/index.js';
import { AuditRow } from './audit.entity.js';

const querySchema = idListQuerySchema.extend(auditFilterSchema.shape);

const describe = ({ id, at, actor, keyId, action, target, tenant, details }: AuditRow): AuditEntry => ({
  id,
  at: at.toISOString(),
  actor,
  keyId,
  action,
  target,
  tenant,
  details: { ...details },
});

@ApiTags('Keys')
@Controller('v1/audit')
export class AuditController {
  constructor(private readonly database: Database) {}

  @Get()
  @Access('admin')
  @DocumentedResponse('List who did what, newest first', pageOf(auditEntrySchema))
  async list(
    @CallerOf() caller: Caller,
    @Query({ schema: querySchema }) { tenant, cursor, limit, ...filter }: z.output<typeof querySchema>,
  ): Promise<Page<AuditEntry>> {
    const where = { ...filter, ...tenantsSeenBy(caller, tenant), ...(cursor && { id: LessThan(cursor) }) };
    const rows = await this.database.orm((manager) =>
      manager.find(AuditRow, { where, order: { id: 'DESC' }, take: limit + 1 }),
    );
    return toPage(rows.map(describe), limit, ({ id }) => id);
  }
}
