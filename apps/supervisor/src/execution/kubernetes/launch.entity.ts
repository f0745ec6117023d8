import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { JobAgent } from '#protocol';

/**
 * One attempt's Job. The row counts towards the limit on Jobs, and has all that a replica needs to create or inspect
 * it.
 */
@Entity('launches')
export class LaunchRow {
  /** The task's `workerId` while the attempt runs. */
  @PrimaryColumn('uuid') id!: string;
  /** Of the Job. */
  @Column('text') name!: string;
  @Column('uuid', { name: 'task_id' }) taskId!: string;
  @Column('text') tenant!: string;
  @Column('text') agent!: string;
  /** As it was when the attempt started, without the input schema, which is no longer needed. */
  @Column('json') manifest!: JobAgent;
  @Column('text') traceparent!: string;
  /** The Job and its Secret have both been made. */
  @Column('boolean') created!: boolean;
  /** The first pod to ask for the attempt, and the process in it. No other is given it. */
  @Column('text', { nullable: true }) pod!: string | null;
  @Column('uuid', { nullable: true }) process!: string | null;
  @Column('timestamptz', { name: 'started_at', nullable: true }) startedAt!: Date | null;
}
