import { BullModule } from '@nestjs/bullmq';
import { type DynamicModule, Module } from '@nestjs/common';
import { Redactor } from '#telemetry/redaction/index';
import { DutyScheduler } from './duties/duty-scheduler.js';
import { TableAnalyzer } from './duties/upkeep/table-analyzer.js';
import { UpkeepScheduler } from './duties/upkeep/upkeep-scheduler.js';
import { UPKEEP_QUEUE, UpkeepProcessor } from './duties/upkeep/upkeep.processor.js';
import { Broker } from './queue/broker.js';
import { Hints } from './queue/hints.js';
import { Queues } from './queue/queues.js';
import { Codec } from './storage/codec.js';
import { Database } from './storage/database.js';
import { Schema } from './storage/schema.js';

/** What is opened before Nest starts, so that a wrong setting fails early and with a clear message. */
export interface PlatformResources {
  codec: Codec;
  redactor: Redactor;
  schema: Schema;
  database: Database;
  broker: Broker;
}

@Module({})
export class PlatformModule {
  static using({ codec, redactor, schema, database, broker }: PlatformResources): DynamicModule {
    const shared = [
      { provide: Codec, useValue: codec },
      { provide: Redactor, useValue: redactor },
      { provide: Schema, useValue: schema },
      { provide: Database, useValue: database },
      { provide: Broker, useValue: broker },
      DutyScheduler,
      Hints,
      Queues,
    ];
    return {
      module: PlatformModule,
      global: true,
      imports: [
        BullModule.forRootAsync({ useFactory: () => broker.options }),
        BullModule.registerQueue({ name: UPKEEP_QUEUE, forceDisconnectOnShutdown: false }),
      ],
      providers: [...shared, TableAnalyzer, UpkeepProcessor, UpkeepScheduler],
      exports: shared,
    };
  }
}
