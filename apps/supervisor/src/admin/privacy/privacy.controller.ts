import { Readable } from 'node:stream';
import { Controller, Delete, Get, HttpCode, Param, Res } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Erasure, erasureSchema, subjectExportSchema, subjectSchema } from '#protocol';
import { Access, Audited, AuditLog, type Caller, CallerOf, Tenant } from '../../access/index.js';
import { Codec, DocumentedResponse, type Subject } from '../../platform/index.js';
import { SubjectService } from './subject-service.js';
import { TaskDeleter } from './task-deleter.js';

@ApiTags('Privacy')
@Controller('v1')
export class PrivacyController {
  constructor(
    private readonly deleter: TaskDeleter,
    private readonly subjects: SubjectService,
    private readonly audit: AuditLog,
    private readonly codec: Codec,
  ) {}

  @Delete('tasks/:id')
  @HttpCode(204)
  @Access('admin')
  @Audited('task.delete')
  @ApiOperation({ summary: 'Delete a root that has ended, with its tree, payloads and artifacts' })
  deleteTask(@Param('id') id: string, @Tenant() tenant: string): Promise<void> {
    return this.deleter.delete(id, tenant);
  }

  @Get('subjects/:subject')
  @Access('admin')
  @DocumentedResponse(
    'Export the tasks, messages, memories and schedules about a subject',
    subjectExportSchema,
  )
  async export(
    @CallerOf() caller: Caller,
    @Param('subject', { schema: subjectSchema }) subject: string,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    await this.record(caller, 'subject.export', { tenant, subject });
    await reply
      .type('application/json; charset=utf-8')
      .header('cache-control', 'no-store')
      .send(Readable.from(this.subjects.export({ tenant, subject }), { objectMode: false }));
  }

  @Delete('subjects/:subject')
  @Access('admin')
  @DocumentedResponse(
    'Erase all that is held on a subject, and cancel what still runs for them',
    erasureSchema,
  )
  async erase(
    @CallerOf() caller: Caller,
    @Param('subject', { schema: subjectSchema }) subject: string,
    @Tenant() tenant: string,
  ): Promise<Erasure> {
    const auditTarget = await this.record(caller, 'subject.erase', { tenant, subject });
    return { ...(await this.subjects.erase({ tenant, subject })), auditTarget };
  }

  /** Recorded first, since a failed request may be partly done. The log is permanent, so it gets only a keyed hash. */
  private async record(caller: Caller, action: string, { tenant, subject }: Subject): Promise<string> {
    const target = this.codec.sign('audited subject', JSON.stringify([tenant, subject]));
    await this.audit.record(caller, { action, target, tenant });
    return target;
  }
}
