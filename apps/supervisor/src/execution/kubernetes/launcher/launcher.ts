import { type BeforeApplicationShutdown, Injectable, type Provider } from '@nestjs/common';
import { Config } from '../../../config/index.js';
import { Cluster, JOB_SETTINGS } from './cluster.js';
import { ClusterWatch } from './cluster-watch.js';
import { Inspector } from './inspector.js';
import { JobDispatcher } from './job-dispatcher.js';
import { JobMaker } from './job-maker.js';
import { Overseer } from './overseer.js';
import { Sweeper } from './sweeper.js';

/** Stops the launcher's parts in order. Jobs carry on, and any other replica sees to them. */
@Injectable()
class LauncherShutdown implements BeforeApplicationShutdown {
  constructor(
    private readonly dispatcher: JobDispatcher,
    private readonly maker: JobMaker,
    private readonly overseer: Overseer,
    private readonly watch: ClusterWatch,
  ) {}

  async beforeApplicationShutdown(): Promise<void> {
    this.overseer.stop();
    await this.dispatcher.stop();
    await this.maker.settle();
    this.watch.stop();
  }
}

export const LAUNCHER_PROVIDERS: Provider[] = [
  { provide: JOB_SETTINGS, inject: [Config], useFactory: ({ settings }: Config) => settings.jobs },
  Cluster,
  ClusterWatch,
  Inspector,
  JobDispatcher,
  JobMaker,
  LauncherShutdown,
  Overseer,
  Sweeper,
];
