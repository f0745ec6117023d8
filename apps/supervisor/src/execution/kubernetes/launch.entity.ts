import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { JobAgent } from '#protocol';

/** An attempt's place under the limit on Jobs, and all that any replica needs to make or judge its Job. */
@Entity('launches')
export class LaunchRow {
  /** The task's `workerId` while the attempt runs. */
  @PrimaryColumn('uuid') id!: string;
  /** Of the Job. */
  @Column('text') name!: string;
  @Column('uuid', { name: 'task_id' }) taskId!: string;
  @Column('text') tenant!: string;
  @Column('text') agent!: string;
  /** As it was at the claim, less the input's schema, which has done its work by then. */
  @Column('json') manifest!: JobAgent;
  @Column('text') traceparent!: string;
  /** The Job and its Secret have both been made. */
  @Column('boolean') created!: boolean;
  /** The first pod to ask for the attempt, and the process in it. No other is given it. */
  @Column('text', { nullable: true }) pod!: string | null;
  @Column('uuid', { nullable: true }) process!: string | null;
  @Column('timestamptz', { name: 'started_at', nullable: true }) startedAt!: Date | null;
}
