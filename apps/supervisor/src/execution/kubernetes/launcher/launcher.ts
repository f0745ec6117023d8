import { type BeforeApplicationShutdown, Injectable, type Provider } from '@nestjs/common';
import { Config } from '../../../config/index.js';
import { JobCreator } from './job-creator.js';
import { JobDispatcher } from './job-dispatcher.js';
import { JOB_SETTINGS, KubernetesClient } from './kubernetes-client.js';
import { KubernetesWatcher } from './kubernetes-watcher.js';
import { LaunchInspector } from './launch-inspector.js';
import { LaunchMonitor } from './launch-monitor.js';
import { OrphanCleaner } from './orphan-cleaner.js';

/** Stops the launcher's parts in order. Jobs carry on, and the other replicas monitor them. */
@Injectable()
class LauncherShutdown implements BeforeApplicationShutdown {
  constructor(
    private readonly dispatcher: JobDispatcher,
    private readonly creator: JobCreator,
    private readonly monitor: LaunchMonitor,
    private readonly watch: KubernetesWatcher,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    this.monitor.stop();
    await this.dispatcher.stop();
    await this.creator.settle();
    this.watch.stop();
  }
}

export const LAUNCHER_PROVIDERS: Provider[] = [
  { provide: JOB_SETTINGS, inject: [Config], useFactory: ({ settings }: Config) => settings.jobs },
  KubernetesClient,
  KubernetesWatcher,
  LaunchInspector,
  JobDispatcher,
  JobCreator,
  LauncherShutdown,
  LaunchMonitor,
  OrphanCleaner,
];
