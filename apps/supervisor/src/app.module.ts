import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, Module } from '@nestjs/common';
import { Redactor } from '#telemetry/redaction/index';
import { AllocationModule } from './allocation/index.js';
import { AuditModule } from './audit/index.js';
import { AuthModule } from './auth/index.js';
import { BoardModule } from './board/index.js';
import { BullBoardModule } from './bull-board/index.js';
import { ChannelsModule } from './channels/index.js';
import { ClaimsModule } from './claims/index.js';
import { Config } from './config.js';
import { ConsoleModule } from './console/index.js';
import { DispatchModule } from './dispatch/index.js';
import { Duties } from './duties/index.js';
import { EventsModule } from './events/index.js';
import { ForksModule } from './forks/index.js';
import { GatesModule } from './gates/index.js';
import { GatewayModule } from './gateway/index.js';
import { HealthModule } from './health/index.js';
import { KeysModule } from './keys/index.js';
import { KubernetesModule } from './kubernetes/index.js';
import { McpModule } from './mcp/index.js';
import { MemoryModule } from './memory/index.js';
import { ModelsModule } from './models/index.js';
import { OverviewModule } from './overview/index.js';
import { PrivacyModule } from './privacy/index.js';
import { Broker, Hints, Queues } from './queue/index.js';
import { RecoveryModule } from './recovery/index.js';
import { RoomsModule } from './rooms/index.js';
import { SchedulesModule } from './schedules/index.js';
import { Keyring, SecretsModule } from './secrets/index.js';
import { Codec, Database } from './storage/index.js';
import { TimelinesModule } from './timelines/index.js';
import { UpkeepModule } from './upkeep/index.js';
import { WebhooksModule } from './webhooks/index.js';

/** What is opened before Nest starts, so that a wrong setting fails early and in plain words. */
export interface Resources {
  config: Config;
  codec: Codec;
  keyring: Keyring;
  redactor: Redactor;
  database: Database;
  broker: Broker;
}

@Module({})
export class AppModule {
  static using({ config, codec, keyring, redactor, database, broker }: Resources): DynamicModule {
    const foundation = [
      { provide: Config, useValue: config },
      { provide: Codec, useValue: codec },
      { provide: Keyring, useValue: keyring },
      { provide: Redactor, useValue: redactor },
      { provide: Database, useValue: database },
      { provide: Broker, useValue: broker },
      Duties,
      Hints,
      Queues,
    ];
    return {
      module: AppModule,
      global: true,
      providers: foundation,
      exports: foundation,
      imports: [
        BullModule.forRootAsync({ useFactory: () => broker.options }),
        AllocationModule,
        AuditModule,
        AuthModule,
        BoardModule,
        BullBoardModule,
        ChannelsModule,
        ClaimsModule,
        ConsoleModule,
        DispatchModule,
        EventsModule,
        ForksModule,
        GatesModule,
        GatewayModule,
        HealthModule,
        KeysModule,
        KubernetesModule,
        MemoryModule,
        ModelsModule,
        OverviewModule,
        PrivacyModule,
        RecoveryModule,
        RoomsModule,
        SchedulesModule,
        SecretsModule,
        TimelinesModule,
        UpkeepModule,
        WebhooksModule,
        McpModule,
      ],
    };
  }
}
