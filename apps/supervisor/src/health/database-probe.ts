import { Injectable } from '@nestjs/common';
import { Duties, type Duty } from '../duties/index.js';
import { Database } from '../storage/index.js';

/** Notices a Postgres that has gone silent, and its return, whether or not anyone asks `/readyz`. */
@Injectable()
export class DatabaseProbe implements Duty {
  constructor(
    private readonly database: Database,
    duties: Duties,
  ) {
    duties.every(1000, this);
  }

  async tick(): Promise<void> {
    await this.database.probe();
  }
}
