import { type BeforeApplicationShutdown, Module, type OnModuleInit } from '@nestjs/common';
import { LazyModuleLoader } from '@nestjs/core';
import { Config } from '../../config/index.js';
import { StepsModule, TasksModule } from '../../engine/index.js';
import { DispatchModule } from '../dispatch/index.js';
import { AttemptController } from './attempt.controller.js';
import { LaunchRow } from './launch.entity.js';
import { LaunchesModule } from './launches.module.js';
import { PodReception } from './pod-reception.js';

export const KUBERNETES_ENTITIES = [LaunchRow];

/** Every replica serves the calls of pods. The launcher, and its large client, are loaded only where it is on. */
@Module({
  imports: [DispatchModule, LaunchesModule, StepsModule, TasksModule],
  controllers: [AttemptController],
  providers: [PodReception],
})
export class KubernetesModule implements OnModuleInit, BeforeApplicationShutdown {
  private launcher?: { stop(): Promise<void> };

  constructor(
    private readonly config: Config,
    private readonly loader: LazyModuleLoader,
  ) {}

  async onModuleInit(): Promise<void> {
    if (!this.config.settings.jobs) return;
    const { LauncherModule } = await import('./launcher/launcher.module.js');
    const loaded = await this.loader.load(() => LauncherModule, { logger: false });
    this.launcher = loaded.get(LauncherModule);
  }

  async beforeApplicationShutdown(): Promise<void> {
    await this.launcher?.stop();
  }
}
