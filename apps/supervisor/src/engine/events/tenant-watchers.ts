import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { Hints, Watchers } from '../../platform/index.js';

/** Wakes the streams of a tenant whose tasks have changed. Its keys are URI-encoded, as those of the hints are. */
@Injectable()
export class TenantWatchers extends Watchers implements BeforeApplicationShutdown {
  constructor(hints: Hints) {
    super();
    hints.on('tenant', (tenant) => this.wake(tenant));
  }

  beforeApplicationShutdown(): void {
    this.close();
  }
}
