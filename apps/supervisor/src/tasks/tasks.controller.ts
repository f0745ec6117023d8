import { Body, Controller, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import {
  type Attempt,
  type AttemptListQuery,
  attemptListQuerySchema,
  attemptSchema,
  type Batch,
  batchSchema,
  idempotencyKeySchema,
  isFinal,
  type Page,
  pageOf,
  parseRequest,
  type Submission,
  submitSchema,
  type Task,
  type TaskListQuery,
  taskListQuerySchema,
  taskSchema,
  type TenantQuery,
  tenantQuerySchema,
} from '#protocol';
import { Access, type Caller, CallerOf, tenantFor } from '../auth/index.js';
import { Answers, headerOf, preferredWait } from '../http/index.js';
import { EndWatchers } from './end-watchers.js';
import { Lifecycle } from './lifecycle.js';
import { type Submitted, Submitter } from './submitter.js';
import { TaskViews } from './task-views.js';

const PREFER = {
  name: 'Prefer',
  required: false,
  description: '`wait=30` waits up to 30 s for the task to end',
};
const IDEMPOTENCY_KEY = { name: 'Idempotency-Key', required: false, description: 'Makes a repeat harmless' };
const keyHeaderSchema = z.object({ 'Idempotency-Key': idempotencyKeySchema });

/** The standard spells the key as a quoted string; most clients send it bare. */
function idempotencyKeyOf(request: FastifyRequest): string | undefined {
  const key = headerOf(request, 'idempotency-key')?.replace(/^"(.*)"$/, '$1');
  if (key === undefined) return undefined;
  return parseRequest(keyHeaderSchema, { 'Idempotency-Key': key })['Idempotency-Key'];
}

@ApiTags('Tasks')
@Controller('v1/tasks')
export class TasksController {
  constructor(
    private readonly submitter: Submitter,
    private readonly views: TaskViews,
    private readonly lifecycle: Lifecycle,
    private readonly ends: EndWatchers,
  ) {}

  @Post()
  @Access('submit')
  @Answers('Submit a task', taskSchema, 202)
  @ApiResponse({ status: 200, description: 'With `Prefer: wait`: it has ended', standardSchema: taskSchema })
  @ApiHeader(PREFER)
  @ApiHeader(IDEMPOTENCY_KEY)
  async submit(
    @CallerOf() caller: Caller,
    @Body({ schema: submitSchema }) body: Submission,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const tenant = tenantFor(caller, body.tenant ?? query.tenant);
    const order = { ...body, tenant, idempotencyKey: idempotencyKeyOf(request), place: '' };
    const parent = request.traceparent ?? headerOf(request, 'traceparent');
    const [{ task, replayed }] = (await this.submitter.submit([order], parent)) as [Submitted];

    const latest = await this.waitIfAsked(task.id, () => task, request, reply);
    if (replayed) reply.header('idempotent-replayed', 'true');
    reply.header('location', `/v1/tasks/${task.id}`);
    reply.status(isFinal(latest.state) && preferredWait(request) > 0 ? 200 : 202).send(latest);
  }

  @Post('batch')
  @HttpCode(202)
  @Access('submit')
  @Answers('Submit up to 1,000 tasks, all or none', z.object({ items: z.array(taskSchema) }), 202)
  @ApiHeader(IDEMPOTENCY_KEY)
  async submitBatch(
    @CallerOf() caller: Caller,
    @Body({ schema: batchSchema }) { tasks }: Batch,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
    @Req() request: FastifyRequest,
  ): Promise<{ items: Task[] }> {
    const batchKey = idempotencyKeyOf(request);
    const orders = tasks.map((task, index) => ({
      ...task,
      tenant: tenantFor(caller, task.tenant ?? query.tenant),
      idempotencyKey: task.idempotencyKey ?? (batchKey && `${batchKey}[${index}]`),
      batchSize: task.idempotencyKey ? undefined : tasks.length,
      place: `tasks[${index}].`,
    }));
    // A batch's tasks share a trace only if the caller asks for it, by sending one.
    const callersTrace = headerOf(request, 'traceparent');
    const submitted = await this.submitter.submit(
      orders,
      callersTrace && (request.traceparent ?? callersTrace),
    );
    return { items: submitted.map(({ task }) => task) };
  }

  @Get()
  @Access('read')
  @Answers('List tasks, newest first', pageOf(taskSchema))
  list(
    @CallerOf() caller: Caller,
    @Query({ schema: taskListQuerySchema }) query: TaskListQuery,
  ): Promise<Page<Task>> {
    return this.views.list(query, tenantFor(caller, query.tenant));
  }

  @Get(':id')
  @Access('read')
  @Answers('Read a task', taskSchema)
  @ApiHeader(PREFER)
  async read(
    @CallerOf() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const read = () => this.views.read(id, tenantFor(caller, query.tenant));
    reply.send(await this.waitIfAsked(id.toLowerCase(), read, request, reply));
  }

  @Get(':id/attempts')
  @Access('read')
  @Answers("List a task's attempts, oldest first", pageOf(attemptSchema))
  attempts(
    @CallerOf() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: attemptListQuerySchema }) query: AttemptListQuery,
  ): Promise<Page<Attempt>> {
    return this.views.attempts(id, tenantFor(caller, query.tenant), query);
  }

  @Post(':id/cancel')
  @HttpCode(200)
  @Access('submit')
  @Answers('Cancel a task, and abort its running attempt', taskSchema)
  async cancel(
    @CallerOf() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
  ): Promise<Task> {
    const tenant = tenantFor(caller, query.tenant);
    await this.lifecycle.cancel(id, tenant);
    return this.views.read(id, tenant);
  }

  @Post(':id/retry')
  @HttpCode(200)
  @Access('submit')
  @Answers('Reopen a failed or cancelled task', taskSchema)
  async retry(
    @CallerOf() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
  ): Promise<Task> {
    const tenant = tenantFor(caller, query.tenant);
    await this.lifecycle.retry(id, tenant);
    return this.views.read(id, tenant);
  }

  private async waitIfAsked(
    id: string,
    read: () => Task | Promise<Task>,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<Task> {
    const seconds = preferredWait(request);
    if (seconds === 0) return read();

    // Watch before reading, so that an end between the two is not missed.
    const watch = this.ends.watch(id);
    reply.raw.once('close', () => watch.close());
    try {
      const task = await read();
      reply.header('preference-applied', `wait=${seconds}`);
      if (isFinal(task.state)) return task;
      await watch.next(seconds * 1000);
      if (watch.news) return this.views.ofEnded(watch.news, task.input);
      // The task is stored, so an outage now must not look like a refusal of it.
      return await this.views.read(id, task.tenant).catch(() => task);
    } finally {
      watch.close();
    }
  }
}
