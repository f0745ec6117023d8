// Builds the Kubernetes Job and Secret of one attempt.
import type {
  V1Container,
  V1EnvVar,
  V1Job,
  V1ResourceRequirements,
  V1Secret,
  V1Volume,
} from '@kubernetes/client-node';
import type { JobAgent } from '#protocol';
import type { JobSettings, Trust } from '#settings';
import { gatewayVariables } from '#protocol/gateway';
import { POD_MARK } from '../../../access/index.js';
import { ABANDONED_AFTER_MS, type Launch } from '../launch-store.js';
import { LABEL, toLabel } from '../names.js';

export const CONTAINER = 'agent';
export const SCRATCH_VOLUME = 'scratch';

const MIB = 1024 * 1024;
const DEFAULT_MEMORY_BYTES = 512 * MIB;
/** In a pool's image, for the processes that load the agent and hold it to its own cap. */
const OWN_MEMORY_BYTES = 256 * MIB;
const STOP_SECONDS = 10;
const SCRATCH = '/tmp';
const TRUST_FOLDER = '/etc/godmode-ca';

/** Kubernetes would replace `$(NAME)` with a variable's value. */
const literal = (text: string) => text.split('$').join('$$');

export const memoryCapOf = ({ sandbox }: JobAgent) => sandbox.memory ?? DEFAULT_MEMORY_BYTES;

function resourcesOf(manifest: JobAgent): V1ResourceRequirements {
  const bytes = memoryCapOf(manifest) + (manifest.job.kind === 'pool' ? OWN_MEMORY_BYTES : 0);
  const memory = `${Math.ceil(bytes / MIB)}Mi`;
  const cpuOr = (cores: number) => `${Math.ceil((manifest.sandbox.cpu ?? cores) * 1000)}m`;
  // An agent that sets no `cpu` is assumed to wait mostly for a model, so it reserves little.
  return { requests: { memory, cpu: cpuOr(0.1) }, limits: { memory, cpu: cpuOr(1) } };
}

/** As on a worker, a variable that has no value is left out, and God Mode's own are never given. */
function sandboxEnv({ sandbox, job: { secret } }: JobAgent): V1EnvVar[] {
  if (!secret) return [];
  return (sandbox.env ?? [])
    .filter((name) => !name.startsWith('GODMODE_'))
    .map((name) => ({ name, valueFrom: { secretKeyRef: { name: secret, key: name, optional: true } } }));
}

/** The CA certificates for a pod. A pool's image runs God Mode, which passes them on to its agent. */
export function trustOf({ manifest }: Pick<Launch, 'manifest'>, { trusts }: JobSettings): Trust | undefined {
  return manifest.job.kind === 'pool' ? trusts?.ofNode : trusts?.ofAnyProgram;
}

function volumesOf(launch: Launch, settings: JobSettings): V1Volume[] {
  const scratch = { name: SCRATCH_VOLUME, emptyDir: { sizeLimit: settings.pod.tmpSize } };
  const trust = trustOf(launch, settings);
  if (!trust) return [scratch];
  const items = Object.keys(trust.files).map((key) => ({ key, path: key }));
  return [scratch, { name: 'trust', secret: { secretName: launch.name, items } }];
}

function envOf(launch: Launch, settings: JobSettings): V1EnvVar[] {
  const { name, manifest, task, traceparent } = launch;
  const { url, pod, tracingEnv } = settings;
  const key = `$(GODMODE_TOKEN)${POD_MARK}$(GODMODE_POD)`;
  const plain = (variables: Record<string, string>) =>
    Object.entries(variables).map(([name, value]) => ({ name, value: literal(value) }));
  // Kubernetes expands the key, and must not expand the address.
  const gateway = gatewayVariables(literal(url), key, manifest.sandbox.env ?? []);
  const forImage = [
    ...plain({ TRACEPARENT: traceparent }),
    ...Object.entries(gateway).map(([name, value]) => ({ name, value })),
  ];
  const all = [
    { name: 'GODMODE_TOKEN', valueFrom: { secretKeyRef: { name, key: 'token' } } },
    { name: 'GODMODE_POD', valueFrom: { fieldRef: { fieldPath: 'metadata.uid' } } },
    { name: 'GODMODE_KEY', value: key },
    ...plain({ GODMODE_URL: url, GODMODE_TASK_ID: task.id, TMPDIR: SCRATCH, HOME: SCRATCH, ...tracingEnv }),
    ...(manifest.job.kind === 'image' ? forImage : []),
    ...plain(trustOf(launch, settings)?.variablesAt(TRUST_FOLDER) ?? {}),
    ...pod.env,
    ...sandboxEnv(manifest),
  ];
  // Of two variables with the same name, the later wins.
  return [...new Map(all.map((variable) => [variable.name, variable])).values()];
}

function containerOf(launch: Launch, settings: JobSettings): V1Container {
  const { image, command } = launch.manifest.job;
  return {
    name: CONTAINER,
    image,
    imagePullPolicy: settings.pod.imagePullPolicy,
    command: command?.map(literal),
    env: envOf(launch, settings),
    resources: resourcesOf(launch.manifest),
    terminationMessagePolicy: 'FallbackToLogsOnError',
    volumeMounts: [
      { name: SCRATCH_VOLUME, mountPath: SCRATCH },
      ...(settings.trusts ? [{ name: 'trust', mountPath: TRUST_FOLDER }] : []),
    ],
    securityContext: {
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
    },
  };
}

function labelsOf({ task, manifest }: Launch, installation: string): Record<string, string> {
  const ofTask = Object.entries(task.labels).map(
    ([name, value]) => [`task.godmode/${toLabel(name)}`, toLabel(value)] as const,
  );
  return {
    ...Object.fromEntries(ofTask),
    'app.kubernetes.io/managed-by': 'godmode',
    'app.kubernetes.io/component': 'job',
    [LABEL.installation]: installation,
    [LABEL.task]: task.id,
    [LABEL.attempt]: String(task.attempt),
    [LABEL.agent]: toLabel(task.agent),
    [LABEL.tenant]: toLabel(task.tenant),
    [LABEL.network]: String(manifest.sandbox.network ?? true),
  };
}

export function jobOf(launch: Launch, settings: JobSettings, installation: string): V1Job {
  const { pod, startTimeoutMs } = settings;
  const labels = { ...pod.labels, ...labelsOf(launch, installation) };
  return {
    metadata: { name: launch.name, labels },
    spec: {
      // A retry is a new attempt, with a Job of its own.
      backoffLimit: 0,
      // These two only matter once no launcher is left.
      activeDeadlineSeconds: Math.ceil((startTimeoutMs + launch.task.timeoutMs + ABANDONED_AFTER_MS) / 1000),
      ttlSecondsAfterFinished: ABANDONED_AFTER_MS / 1000,
      template: {
        metadata: { labels, annotations: pod.annotations },
        spec: {
          restartPolicy: 'Never',
          automountServiceAccountToken: false,
          enableServiceLinks: false,
          terminationGracePeriodSeconds: STOP_SECONDS,
          runtimeClassName: pod.runtimeClassName,
          priorityClassName: pod.priorityClassName,
          imagePullSecrets: pod.imagePullSecrets,
          nodeSelector: pod.nodeSelector,
          tolerations: pod.tolerations,
          affinity: pod.affinity,
          securityContext: {
            runAsNonRoot: true,
            runAsUser: pod.runAsUser ?? undefined,
            seccompProfile: { type: 'RuntimeDefault' },
          },
          containers: [containerOf(launch, settings)],
          volumes: volumesOf(launch, settings),
        },
      },
    },
  };
}

/**
 * The token goes in a Secret, which fewer roles can read than a Job's spec. The Job owns it, so both are deleted
 * together.
 */
export function secretOf(
  { metadata: { name = '', uid = '', labels } = {} }: V1Job,
  token: string,
  trust?: Trust,
): V1Secret {
  return {
    metadata: { name, labels, ownerReferences: [{ apiVersion: 'batch/v1', kind: 'Job', name, uid }] },
    immutable: true,
    stringData: { token, ...trust?.files },
  };
}
