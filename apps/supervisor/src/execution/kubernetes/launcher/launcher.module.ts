import { Module } from '@nestjs/common';
import { AuthModule } from '../../../access/index.js';
import { Config } from '../../../config/index.js';
import { TasksModule } from '../../../engine/index.js';
import { RegistryModule } from '../../../fleet/index.js';
import { DispatchModule } from '../../dispatch/index.js';
import { LaunchesModule } from '../launches.module.js';
import { Cluster, JOB_SETTINGS } from './cluster.js';
import { ClusterWatch } from './cluster-watch.js';
import { Inspector } from './inspector.js';
import { JobDispatcher } from './job-dispatcher.js';
import { JobMaker } from './job-maker.js';
import { Overseer } from './overseer.js';
import { Sweeper } from './sweeper.js';

@Module({
  imports: [AuthModule, DispatchModule, LaunchesModule, RegistryModule, TasksModule],
  providers: [
    { provide: JOB_SETTINGS, inject: [Config], useFactory: ({ settings }: Config) => settings.jobs },
    Cluster,
    ClusterWatch,
    Inspector,
    JobDispatcher,
    JobMaker,
    Overseer,
    Sweeper,
  ],
})
export class LauncherModule {
  constructor(
    private readonly dispatcher: JobDispatcher,
    private readonly maker: JobMaker,
    private readonly overseer: Overseer,
    private readonly watch: ClusterWatch,
  ) {}

  /** Jobs carry on, and any other replica sees to them. */
  async stop(): Promise<void> {
    this.overseer.stop();
    await this.dispatcher.stop();
    await this.maker.settle();
    this.watch.stop();
  }
}
