// What the state of a Job and its pod means for the attempt, with messages that name the remedy.
import type { V1ContainerStateTerminated, V1Job, V1Pod } from '@kubernetes/client-node';
import type { ErrorCode, JobAgent, Outcome } from '#protocol';
import { formatMegabytes, shorten } from '#util/text';
import { FIRST_HOLDUP } from '../launch-store.js';
import { CONTAINER, memoryCapOf, SCRATCH_VOLUME } from './job-spec.js';

export interface Observation {
  job?: V1Job;
  pod?: V1Pod;
  /** Why the Job controller could make no pod. */
  refusal?: string;
  /** The end of the container's log, where its status does not have it. */
  log?: string;
}

export interface LaunchContext {
  manifest: JobAgent;
  hasStarted: boolean;
}

export type Diagnosis = { outcome: Outcome } | { holdup: string } | { isRunning: true };

/** EX_DATAERR of sysexits.h, as for a command: another try would not help. */
const EXIT_FATAL = 65;
export const ERROR_LOG_LINES = 10;
const PULL_FAILURES = ['ErrImagePull', 'ImagePullBackOff', 'RegistryUnavailable'];
const PERMANENT_PULL_FAILURES = ['InvalidImageName', 'ErrImageNeverPull'];
const START_FAILURES = ['StartError', 'ContainerCannotRun'];

export function failed(code: ErrorCode, message: string, retryable = true): Outcome {
  return { kind: 'failed', error: { code, message }, retryable };
}

export const launchFailed = (message: string, retryable = true) =>
  failed('launch_failed', message, retryable);

const lost = (message: string): Diagnosis => ({ outcome: { kind: 'lost', message } });

const quote = (message: string | undefined) => (message ? ` (${shorten(message.trim(), 1000)})` : '');

export function describeRefusal(object: 'Job' | 'pod', message: string): string {
  // The controller gives each try a new name, which would make the same refusal look like a new one.
  const detail = quote(message.replace(/^.*?Error creating: (pods "\S+" is forbidden: )?/, ''));
  return message.includes('exceeded quota')
    ? `The namespace's quota has no room for its ${object}${detail}. Raise the quota, or lower GODMODE_JOB_LIMIT.`
    : `Kubernetes refuses its ${object}${detail}. Check the namespace's policies and roles, and GODMODE_JOB_POD.`;
}

const containerOf = (pod: V1Pod) =>
  pod.status?.containerStatuses?.find(({ name }) => name === CONTAINER)?.state;

const conditionOf = (pod: V1Pod, type: string, status: string) =>
  pod.status?.conditions?.find((condition) => condition.type === type && condition.status === status);

/** Kubernetes puts the end of the log in a container's status only if the container failed. */
export function needsLogFetch(pod: V1Pod): boolean {
  const { exitCode, message } = containerOf(pod)?.terminated ?? {};
  return exitCode === 0 && !message;
}

/** Unlike any other eviction, this one is the attempt's fault. */
function scratchOverrunOf({ status }: V1Pod): Outcome | undefined {
  if (status?.reason !== 'Evicted' || !status.message?.includes(`EmptyDir volume "${SCRATCH_VOLUME}"`))
    return undefined;
  return failed(
    'too_large',
    `Its pod wrote too much to /tmp${quote(status.message)}. Raise tmpSize in GODMODE_JOB_POD.`,
  );
}

function disruptionOf(pod: V1Pod): string | undefined {
  const condition = conditionOf(pod, 'DisruptionTarget', 'True');
  if (pod.status?.reason === 'Evicted') return `Its pod was evicted${quote(pod.status.message)}.`;
  if (condition) return `Its pod was evicted${quote(condition.message ?? condition.reason)}.`;
  return pod.metadata?.deletionTimestamp && 'Its pod was deleted.';
}

function afterExit(
  { reason = '', exitCode, message }: V1ContainerStateTerminated,
  log: string | undefined,
  context: LaunchContext,
): Outcome {
  const { manifest, hasStarted } = context;
  if (reason === 'OOMKilled') {
    const cap = formatMegabytes(memoryCapOf(manifest));
    return failed(
      'out_of_memory',
      `Its container was killed for using more than its ${cap}. Raise sandbox.memory.`,
    );
  }
  if (START_FAILURES.includes(reason))
    return launchFailed(`Its container could not be started${quote(message)}.`);

  const lines = (log ?? message)?.trim().split('\n').slice(-ERROR_LOG_LINES).join('\n');
  const logTail = lines ? ` Its last lines:\n${lines}` : '';
  const exit = `Its container exited with code ${exitCode}`;
  if (manifest.job.kind === 'pool' && !hasStarted)
    return launchFailed(`${exit} before it took the attempt.${logTail}`);
  const advice =
    manifest.job.kind === 'image' && exitCode === 0 ? ' It must POST /v1/attempt/result first.' : '';
  return failed('agent_error', `${exit} and gave no result.${advice}${logTail}`, exitCode !== EXIT_FATAL);
}

function beforeStart(pod: V1Pod, { job: { image } }: JobAgent): Diagnosis {
  const { reason = '', message } = containerOf(pod)?.waiting ?? {};
  const pullFailure = `The image ${image} cannot be pulled${quote(message)}. Check its name, and imagePullSecrets.`;
  if (PERMANENT_PULL_FAILURES.includes(reason)) return { outcome: launchFailed(pullFailure, false) };
  if (PULL_FAILURES.includes(reason)) return { holdup: pullFailure };
  if (reason.endsWith('Error')) return { holdup: `Its container cannot be made${quote(message ?? reason)}.` };

  const unscheduled = conditionOf(pod, 'PodScheduled', 'False');
  if (!unscheduled) return { holdup: `Its pod is being set up, which may mean pulling the image ${image}.` };
  return {
    holdup: `No node can take its pod${quote(unscheduled.message)}. Add nodes, or lower sandbox.cpu or sandbox.memory.`,
  };
}

function diagnosePod(pod: V1Pod, log: string | undefined, context: LaunchContext, now: number): Diagnosis {
  const overrun = scratchOverrunOf(pod);
  if (overrun) return { outcome: overrun };
  const { terminated, running } = containerOf(pod) ?? {};
  const hasEnded = terminated !== undefined || pod.status?.phase === 'Failed';
  const disruption = disruptionOf(pod);
  if (disruption) {
    // It may still give its result within its grace period. On a dead node, nothing reports its end.
    const graceEnds = new Date(pod.metadata?.deletionTimestamp ?? Infinity).getTime();
    if (hasEnded || graceEnds <= now) return lost(disruption);
  }
  // Its node has lost track of it.
  if (terminated?.reason === 'ContainerStatusUnknown')
    return lost(`Its pod is gone${quote(terminated.message)}.`);
  if (terminated) return { outcome: afterExit(terminated, log, context) };
  if (hasEnded) return lost(`Its node gave up its pod${quote(pod.status?.message ?? pod.status?.reason)}.`);

  if (context.hasStarted || (running && context.manifest.job.kind === 'image')) return { isRunning: true };
  if (!running) return beforeStart(pod, context.manifest);
  return {
    holdup: 'Its pod is loading the agent. If this lasts, check that pods can reach GODMODE_JOB_URL.',
  };
}

/** Whether a Job that has no pod will never have one. */
export function willHaveNoPod(job: V1Job | undefined): boolean {
  const { failed = 0, succeeded = 0, conditions = [] } = job?.status ?? {};
  return !job || failed + succeeded > 0 || conditions.some(({ type }) => type === 'Failed');
}

export function diagnose(
  { job, pod, refusal, log }: Observation,
  context: LaunchContext,
  now = Date.now(),
): Diagnosis {
  if (pod) return diagnosePod(pod, log, context, now);
  if (willHaveNoPod(job)) return lost(job ? 'Its pod was deleted or evicted.' : 'Its Job was deleted.');
  if (context.hasStarted) return { isRunning: true };
  return { holdup: refusal ? describeRefusal('pod', refusal) : FIRST_HOLDUP };
}
