import { Injectable } from '@nestjs/common';
import { Broker, Database, DutyScheduler, type Duty } from '../../platform/index.js';

/** Notices an unresponsive Postgres or a full Redis, and their return, whether or not anyone asks `/readyz`. */
@Injectable()
export class HealthProber implements Duty {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
    duties: DutyScheduler,
  ) {
    duties.every(1000, this);
  }

  async tick(): Promise<void> {
    await Promise.all([this.database.probe(), this.broker.probe()]);
  }
}
