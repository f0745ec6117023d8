import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { WorkerState } from '#protocol';
import type { LoadFault } from '#protocol/load-faults';
import type { Offer } from './placement.js';

@Entity('workers')
export class WorkerRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('integer') pid!: number;
  @Column('text') state!: WorkerState;
  /** Its newest connection. What an older one writes is refused. */
  @Column('uuid', { name: 'session_id' }) sessionId!: string;
  @Column('json') offers!: Offer[];
  @Column('json', { nullable: true }) faults!: LoadFault[] | null;
  @Column('timestamptz', { name: 'started_at' }) startedAt!: Date;
  /** When its lease was last renewed. */
  @Column('timestamptz', { name: 'seen_at' }) seenAt!: Date;
}
