// The OpenTelemetry conventions for agents and messaging are still changing, so their names stand here alone.
import type { Attributes } from '@opentelemetry/api';

export interface SpanName {
  name: string;
  /** Called only for a span that is recorded. */
  attributes: () => Attributes;
}

interface TaskIds {
  id: string;
  agent: string;
  tenant: string;
  attempt?: number;
}

function taskAttributes({ id, tenant, attempt }: TaskIds): Attributes {
  return { 'godmode.task.id': id, 'godmode.tenant': tenant, 'godmode.task.attempt': attempt };
}

export function queueSpan(operation: 'send' | 'process', task: TaskIds): SpanName {
  return {
    name: `${operation} ${task.agent}`,
    attributes: () => ({
      ...taskAttributes(task),
      'messaging.system': 'bullmq',
      'messaging.operation.name': operation,
      'messaging.operation.type': operation,
      'messaging.destination.name': task.agent,
      'messaging.message.id': task.id,
    }),
  };
}

export function agentSpan(task: TaskIds & { mode: string }): SpanName {
  return {
    name: `invoke_agent ${task.agent}`,
    attributes: () => ({
      ...taskAttributes(task),
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.agent.name': task.agent,
      'godmode.agent.mode': task.mode,
    }),
  };
}

export function requestSpan(method: string, route: string): SpanName {
  return {
    name: `${method} ${route}`,
    attributes: () => ({ 'http.request.method': method, 'http.route': route }),
  };
}

export function toolCallSpan(tool: string): SpanName {
  return {
    name: `tools/call ${tool}`,
    attributes: () => ({
      'mcp.method.name': 'tools/call',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': tool,
    }),
  };
}

export function webhookSpan({ id, type, tenant }: { id: string; type: string; tenant: string }): SpanName {
  return {
    name: `webhook ${type}`,
    attributes: () => ({
      'http.request.method': 'POST',
      'godmode.delivery.id': id,
      'godmode.tenant': tenant,
    }),
  };
}

export const ATTRIBUTE = { errorType: 'error.type', statusCode: 'http.response.status_code' } as const;

export const METRIC = {
  submitted: 'godmode_tasks_submitted_total',
  finished: 'godmode_tasks_finished_total',
  undos: 'godmode_undos_finished_total',
  attempts: 'godmode_attempts_total',
  duration: 'godmode_task_duration_seconds',
  wait: 'godmode_task_wait_seconds',
  failures: 'godmode_task_failures_total',
  retries: 'godmode_task_retries_total',
  cpu: 'godmode_attempt_cpu_seconds_total',
  memory: 'godmode_attempt_memory_bytes',
  restarts: 'godmode_agent_restarts_total',
  redelivered: 'godmode_tasks_redelivered_total',
  lostWorkers: 'godmode_workers_lost_total',
  backlog: 'godmode_tasks_queued',
  running: 'godmode_tasks_running',
  slots: 'godmode_agent_slots',
  workers: 'godmode_workers',
  due: 'godmode_tasks_due',
  oldestWait: 'godmode_oldest_wait_seconds',
  stranded: 'godmode_tasks_stranded',
  diverged: 'godmode_tasks_diverged',
  stuckUndos: 'godmode_undos_stuck',
  instances: 'godmode_agent_instances',
  paused: 'godmode_agent_paused',
  agents: 'godmode_agents',
  poolTasks: 'godmode_pool_tasks',
  webhookTries: 'godmode_webhook_tries_total',
  dependencyUp: 'godmode_dependency_up',
} as const;
