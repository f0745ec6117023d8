import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { AttemptOutcome, Mode } from '#protocol';

@Entity('attempts')
export class AttemptRow {
  @PrimaryColumn('uuid', { name: 'task_id' }) taskId!: string;
  @PrimaryColumn('integer') attempt!: number;
  @Column('integer', { name: 'delivery' }) jobNumber!: number;
  @Column('uuid', { name: 'worker_id' }) workerId!: string;
  @Column('text', { name: 'worker_name' }) workerName!: string;
  @Column('text') mode!: Mode;
  @Column('integer') version!: number;
  /** Why this worker and mode. */
  @Column('text') routing!: string;
  /** Why its process has not started yet, for one that runs as a Kubernetes Job. */
  @Column('text', { nullable: true }) holdup!: string | null;
  @Column('text', { nullable: true }) outcome!: AttemptOutcome | null;
  @Column('bytea', { nullable: true }) error!: Buffer | null;
  @Column('float8', { name: 'cpu_ms', nullable: true }) cpuMs!: number | null;
  @Column('float8', { name: 'memory_bytes', nullable: true }) memoryBytes!: number | null;
  @Column('timestamptz', { name: 'started_at' }) startedAt!: Date;
  @Column('timestamptz', { name: 'finished_at', nullable: true }) finishedAt!: Date | null;
}
