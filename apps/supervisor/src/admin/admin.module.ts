import { type DynamicModule, Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { AgentsModule } from '../agents/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { BullBoardRoutes } from './bull-board/bull-board.routes.js';
import { ConsoleRoutes } from './console/console.routes.js';
import { HealthController } from './health/health.controller.js';
import { Probes } from './health/probes.js';
import { Keys } from './keys/keys.js';
import { KeysController } from './keys/keys.controller.js';
import { ActivityReads } from './overview/activity-reads.js';
import { Failures } from './overview/failures.js';
import { Holdups } from './overview/holdups.js';
import { OverviewController } from './overview/overview.controller.js';
import { PrivacyController } from './privacy/privacy.controller.js';
import { Retention } from './privacy/retention.js';
import { SubjectTasks } from './privacy/subject-tasks.js';
import { Subjects } from './privacy/subjects.js';
import { TaskDeletion } from './privacy/task-deletion.js';
import { TreeRemoval } from './privacy/tree-removal.js';
import { Keyring } from './secrets/keyring.js';
import { KeyringWatch } from './secrets/keyring-watch.js';
import { Reencrypter } from './secrets/reencrypter.js';
import { SecretsController } from './secrets/secrets.controller.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule, AgentsModule],
  controllers: [KeysController, OverviewController, HealthController, PrivacyController, SecretsController],
  providers: [
    // keys
    Keys,
    // overview
    ActivityReads,
    Failures,
    Holdups,
    // health
    Probes,
    // bull-board
    BullBoardRoutes,
    // console
    ConsoleRoutes,
    // privacy
    Retention,
    Subjects,
    SubjectTasks,
    TaskDeletion,
    TreeRemoval,
    // secrets
    KeyringWatch,
    Reencrypter,
  ],
})
export class AdminModule {
  static using(keyring: Keyring): DynamicModule {
    return { module: AdminModule, providers: [{ provide: Keyring, useValue: keyring }] };
  }
}
