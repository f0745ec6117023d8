import type { MigrationInterface, QueryRunner } from 'typeorm';
import { ACCESS } from './initial/access.js';
import { ACTIVITY } from './initial/activity.js';
import { KUBERNETES } from './initial/kubernetes.js';
import { MEMORY } from './initial/memory.js';
import { MODELS } from './initial/models.js';
import { PEERS } from './initial/peers.js';
import { PRIVACY } from './initial/privacy.js';
import { ROOMS } from './initial/rooms.js';
import { SECRETS } from './initial/secrets.js';
import { TASKS } from './initial/tasks.js';
import { WEBHOOKS } from './initial/webhooks.js';

export class Initial1798156800000 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      [ACCESS, TASKS, ACTIVITY, SECRETS, KUBERNETES, MODELS, MEMORY, PEERS, ROOMS, WEBHOOKS, PRIVACY].join(
        '',
      ),
    );
  }

  down(): Promise<void> {
    return Promise.reject(new Error('Migrations only go forward. To go back, restore a backup.'));
  }
}
