import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, Module } from '@nestjs/common';
import { Redactor } from '#telemetry/redaction/index';
import { AuditModule, AuthModule } from './access/index.js';
import {
  BullBoardModule,
  ConsoleModule,
  HealthModule,
  Keyring,
  KeysModule,
  OverviewModule,
  PrivacyModule,
  SecretsModule,
} from './admin/index.js';
import {
  AllocationModule,
  BoardModule,
  ChannelsModule,
  ClaimsModule,
  MemoryModule,
  RoomsModule,
} from './agents/index.js';
import { Config } from './config/index.js';
import { EventsModule, ForksModule, GatesModule, SchedulesModule, TimelinesModule } from './engine/index.js';
import { DispatchModule, KubernetesModule, RecoveryModule } from './execution/index.js';
import { McpModule, WebhooksModule } from './integrations/index.js';
import { GatewayModule, ModelsModule } from './models/index.js';
import { Broker, Codec, Database, Duties, Hints, Queues, UpkeepModule } from './platform/index.js';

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
