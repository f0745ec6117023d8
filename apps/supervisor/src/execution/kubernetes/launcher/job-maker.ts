import { Inject, Injectable } from '@nestjs/common';
import type { JobSettings } from '#settings';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Tokens } from '../../../access/index.js';
import { Lifecycle } from '../../../engine/index.js';
import { Database } from '../../../platform/index.js';
import { type Launch, LaunchStore } from '../launch-store.js';
import { Cluster, isTimedOut, isUnanswered, JOB_SETTINGS, statusOf, wordsOf } from './cluster.js';
import { ClusterWatch } from './cluster-watch.js';
import { jobOf, secretOf, trustOf } from './job-spec.js';
import { describeRefusal, launchFailed } from './verdict.js';

/** The statuses by which the API server says that an object will never do. */
const INVALID = [400, 413, 422];
const UNDECIDED = "Kubernetes neither makes nor refuses its Job. Check the cluster's admission webhooks.";

/** Makes a launch's Job and Secret. Any replica may do it again, and finishes what another began. */
@Injectable()
export class JobMaker {
  private readonly making = new Map<string, Promise<void>>();

  constructor(
    @Inject(JOB_SETTINGS) private readonly settings: JobSettings,
    private readonly cluster: Cluster,
    private readonly watch: ClusterWatch,
    private readonly launches: LaunchStore,
    private readonly lifecycle: Lifecycle,
    private readonly tokens: Tokens,
    private readonly database: Database,
  ) {}

  /** Never rejects. Whatever fails leaves the launch as not yet created, and the inspector calls this again. */
  make(launch: Launch): Promise<void> {
    const made = this.create(launch)
      .catch((error: unknown) =>
        log.debug({ job: launch.name }, `A launch was not recorded: ${messageOf(error)}`),
      )
      .finally(() => this.making.delete(launch.id));
    this.making.set(launch.id, made);
    return made;
  }

  isMaking(id: string): boolean {
    return this.making.has(id);
  }

  async settle(): Promise<void> {
    await Promise.all(this.making.values());
  }

  private async create(launch: Launch): Promise<void> {
    const { id, name, task } = launch;
    try {
      const job = await this.cluster.createJob(
        name,
        jobOf(launch, this.settings, this.database.installationId),
      );
      const token = this.tokens.forAttempt({ taskId: task.id, attempt: task.attempt });
      await this.cluster.createSecret(secretOf(job, token, trustOf(launch, this.settings)));
    } catch (error) {
      return this.noteFailure(launch, error);
    }
    await this.launches.noteCreated(id);
  }

  private async noteFailure({ id, name, task }: Launch, error: unknown): Promise<void> {
    // Taken for an outage, a webhook that hangs would send the task back to its queue for ever.
    if (isTimedOut(error) && (await this.answersReads(name))) return this.launches.noteHoldup(id, UNDECIDED);
    if (isUnanswered(error)) return this.watch.noteFailure(error);
    const message = describeRefusal('Job', wordsOf(error));
    if (INVALID.includes(statusOf(error) ?? 0))
      await this.lifecycle.endAttempt(task, launchFailed(message, false));
    else await this.launches.noteHoldup(id, message);
  }

  private answersReads(job: string): Promise<boolean> {
    return this.cluster.readJob(job).then(
      () => true,
      () => false,
    );
  }
}
