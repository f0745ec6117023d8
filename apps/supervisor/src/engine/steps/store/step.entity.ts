import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { StepKind, StepOutcome } from '#protocol';

@Entity('steps')
export class StepRow {
  @PrimaryColumn('uuid', { name: 'task_id' }) taskId!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text') kind!: StepKind;
  @Column('integer') attempt!: number;
  /** Rises in the order in which the task's steps ended. */
  @Column('integer', { nullable: true }) position!: number | null;
  /** The position of the last result that the handler had been given when it asked for it. */
  @Column('integer', { name: 'asked_after', nullable: true }) askedAfter!: number | null;
  /** Null while it is open. */
  @Column('text', { nullable: true }) outcome!: StepOutcome | null;
  @Column('bytea', { nullable: true }) result!: Buffer | null;
  /** About how large its children's results are. */
  @Column('float8', { name: 'child_bytes' }) childBytes!: number;
  /** Its task did not get past it, so a retry runs it again. */
  @Column('boolean') redo!: boolean;
  /** Its result and request went with a subject's data. */
  @Column('boolean', { name: 'is_erased' }) isErased!: boolean;
  @Column('timestamptz', { name: 'started_at' }) startedAt!: Date;
  @Column('timestamptz', { name: 'finished_at', nullable: true }) finishedAt!: Date | null;
}
