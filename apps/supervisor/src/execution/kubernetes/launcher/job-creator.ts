import { Inject, Injectable } from '@nestjs/common';
import type { JobSettings } from '#settings';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { TokenSigner } from '../../../access/index.js';
import { isUndo, ProgramUndo, TaskLifecycle } from '../../../engine/index.js';
import { Database } from '../../../platform/index.js';
import { type Launch, LaunchStore } from '../launch-store.js';
import { describeRefusal, launchFailed } from './diagnosis.js';
import { jobOf, secretOf, trustOf } from './job-spec.js';
import {
  apiMessageOf,
  isTimedOut,
  isUnanswered,
  JOB_SETTINGS,
  KubernetesClient,
  statusOf,
} from './kubernetes-client.js';
import { KubernetesWatcher } from './kubernetes-watcher.js';

/** The statuses by which the API server says that an object is invalid, so that a retry cannot help. */
const INVALID = [400, 413, 422];
const UNDECIDED = "Kubernetes neither makes nor refuses its Job. Check the cluster's admission webhooks.";

/** Creates a launch's Job and Secret. It is idempotent, so any replica can finish what another began. */
@Injectable()
export class JobCreator {
  private readonly creating = new Map<string, Promise<void>>();

  constructor(
    @Inject(JOB_SETTINGS) private readonly settings: JobSettings,
    private readonly kubernetes: KubernetesClient,
    private readonly watch: KubernetesWatcher,
    private readonly launches: LaunchStore,
    private readonly lifecycle: TaskLifecycle,
    private readonly tokens: TokenSigner,
    private readonly database: Database,
    private readonly undo: ProgramUndo,
  ) {}

  /** Never rejects. A failure leaves the launch as not yet created, and the LaunchInspector calls this again. */
  create(launch: Launch): Promise<void> {
    const created = this.createObjects(launch)
      .catch((error: unknown) =>
        log.debug({ job: launch.name }, `A launch was not recorded: ${messageOf(error)}`),
      )
      .finally(() => this.creating.delete(launch.id));
    this.creating.set(launch.id, created);
    return created;
  }

  isCreating(id: string): boolean {
    return this.creating.has(id);
  }

  async settle(): Promise<void> {
    await Promise.all(this.creating.values());
  }

  private async createObjects(launch: Launch): Promise<void> {
    const { id, name, task, manifest } = launch;
    // The supervisor undoes a task's children, so an image with no step of its own to undo needs no Job.
    if (manifest.job.kind === 'image' && isUndo(task) && !(await this.undo.needsProgram(task))) {
      await this.lifecycle.interruptAttempt(task, await this.undo.conclude(task));
      return;
    }
    try {
      const job = await this.kubernetes.createJob(
        name,
        jobOf(launch, this.settings, this.database.installationId),
      );
      const token = this.tokens.forAttempt({ taskId: task.id, attempt: task.attempt });
      await this.kubernetes.createSecret(secretOf(job, token, trustOf(launch, this.settings)));
    } catch (error) {
      return this.noteFailure(launch, error);
    }
    await this.launches.noteCreated(id);
  }

  private async noteFailure({ id, name, task }: Launch, error: unknown): Promise<void> {
    // An admission webhook that hangs must not count as an outage, or the task would be queued again for ever.
    if (isTimedOut(error) && (await this.answersReads(name))) return this.launches.noteHoldup(id, UNDECIDED);
    if (isUnanswered(error)) return this.watch.noteFailure(error);
    const message = describeRefusal('Job', apiMessageOf(error));
    if (INVALID.includes(statusOf(error) ?? 0))
      await this.lifecycle.endAttempt(task, launchFailed(message, false));
    else await this.launches.noteHoldup(id, message);
  }

  private answersReads(job: string): Promise<boolean> {
    return this.kubernetes.readJob(job).then(
      () => true,
      () => false,
    );
  }
}
