import {
  ApiException,
  BatchV1Api,
  type ConfigurationOptions,
  CoreV1Api,
  type Informer,
  KubeConfig,
  makeInformer,
  type ObjectCache,
  Observable,
  type V1Job,
  type V1Pod,
  type V1Secret,
} from '@kubernetes/client-node';
import { Inject, Injectable } from '@nestjs/common';
import { SetupError } from '#protocol';
import type { JobSettings } from '#settings';
import { messageOf, shorten } from '#util/text';
import { Database } from '../../../platform/index.js';
import { LABEL } from '../names.js';

export const JOB_SETTINGS = Symbol('JobSettings');

export type Watched<Item extends V1Job | V1Pod> = Informer<Item> & ObjectCache<Item>;

const REQUEST_TIMEOUT_MS = 10_000;
const LOG_BYTES = 8192;

/** The library sets no time limit of its own. */
const WITH_TIMEOUT: ConfigurationOptions = {
  middlewareMergeStrategy: 'append',
  middleware: [
    {
      pre(request) {
        request.setSignal(AbortSignal.timeout(REQUEST_TIMEOUT_MS));
        return new Observable(Promise.resolve(request));
      },
      post: (response) => new Observable(Promise.resolve(response)),
    },
  ],
};

/** The HTTP status of a failed call; nothing if the API server did not answer. */
export const statusOf = (error: unknown) => (error instanceof ApiException ? error.code : undefined);

export const isTimedOut = (error: unknown) => error instanceof Error && error.name === 'AbortError';

/** The library makes its calls with node-fetch, and these are the errors of that. */
export const isUnanswered = (error: unknown) =>
  isTimedOut(error) || (error instanceof Error && error.name === 'FetchError');

/** The API server's own message, without the headers that the library adds to it. */
export function apiMessageOf(error: unknown): string {
  if (isTimedOut(error)) return 'it did not answer in time';
  // A request's address is of no help, and fills the message.
  if (!(error instanceof ApiException))
    return messageOf(error).replace(/^request to \S+ failed, reason: /, '');
  try {
    const status = (typeof error.body === 'string' ? JSON.parse(error.body) : error.body) as {
      message: string;
    };
    return shorten(status.message, 1000);
  } catch {
    return `status ${error.code}`;
  }
}

const tolerate = (status: number) => (error: unknown) => {
  if (statusOf(error) !== status) throw error;
  return undefined;
};

/** Every call that God Mode makes to Kubernetes. Each may be repeated. */
@Injectable()
export class KubernetesClient {
  private readonly config = new KubeConfig();
  private readonly batch: BatchV1Api;
  private readonly core: CoreV1Api;
  private readonly namespace: string;
  /** Another installation may share the namespace. */
  private readonly labelSelector: string;

  constructor(@Inject(JOB_SETTINGS) settings: JobSettings, database: Database) {
    try {
      this.config.loadFromDefault();
      this.batch = this.config.makeApiClient(BatchV1Api);
      this.core = this.config.makeApiClient(CoreV1Api);
    } catch (error) {
      throw new SetupError(
        `The configuration for Kubernetes cannot be read: ${messageOf(error)}. Check KUBECONFIG.`,
      );
    }
    this.namespace = settings.namespace;
    this.labelSelector = `${LABEL.installation}=${database.installationId}`;
  }

  /** Returns the Job, even if it existed already. */
  async createJob(name: string, body: V1Job): Promise<V1Job> {
    const { namespace } = this;
    const created = await this.batch
      .createNamespacedJob({ namespace, body }, WITH_TIMEOUT)
      .catch(tolerate(409));
    return created ?? this.batch.readNamespacedJob({ namespace, name }, WITH_TIMEOUT);
  }

  async createSecret(body: V1Secret): Promise<void> {
    await this.core
      .createNamespacedSecret({ namespace: this.namespace, body }, WITH_TIMEOUT)
      .catch(tolerate(409));
  }

  readJob(name: string): Promise<V1Job | undefined> {
    return this.batch
      .readNamespacedJob({ namespace: this.namespace, name }, WITH_TIMEOUT)
      .catch(tolerate(404));
  }

  async podsOf(job: string): Promise<V1Pod[]> {
    const request = { namespace: this.namespace, labelSelector: `${this.labelSelector},${LABEL.job}=${job}` };
    return (await this.core.listNamespacedPod(request, WITH_TIMEOUT)).items;
  }

  lastLinesOf(pod: string, container: string, tailLines: number): Promise<string> {
    const request = { namespace: this.namespace, name: pod, container, tailLines, limitBytes: LOG_BYTES };
    return this.core.readNamespacedPodLog(request, WITH_TIMEOUT);
  }

  /** Why the Job controller could make no pod, by Job. It says so only in events. */
  async podRefusals(): Promise<Map<string, string>> {
    const request = {
      namespace: this.namespace,
      fieldSelector: 'reason=FailedCreate,involvedObject.kind=Job',
    };
    const { items } = await this.core.listNamespacedEvent(request, WITH_TIMEOUT);
    return new Map(items.map(({ involvedObject, message }) => [involvedObject.name ?? '', message ?? '']));
  }

  /** Its pods and its Secret go with it. Without a policy they would stay. */
  async deleteJob(name: string): Promise<void> {
    const request = { namespace: this.namespace, name, propagationPolicy: 'Background' };
    await this.batch.deleteNamespacedJob(request, WITH_TIMEOUT).catch(tolerate(404));
  }

  async deletePod(name: string): Promise<void> {
    await this.core
      .deleteNamespacedPod({ namespace: this.namespace, name }, WITH_TIMEOUT)
      .catch(tolerate(404));
  }

  watchJobs(): Watched<V1Job> {
    const { namespace, labelSelector } = this;
    const list = () => this.batch.listNamespacedJob({ namespace, labelSelector }, WITH_TIMEOUT);
    return makeInformer(this.config, `/apis/batch/v1/namespaces/${namespace}/jobs`, list, labelSelector);
  }

  watchPods(): Watched<V1Pod> {
    const { namespace, labelSelector } = this;
    const list = () => this.core.listNamespacedPod({ namespace, labelSelector }, WITH_TIMEOUT);
    return makeInformer(this.config, `/api/v1/namespaces/${namespace}/pods`, list, labelSelector);
  }
}
