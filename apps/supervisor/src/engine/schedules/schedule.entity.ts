import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('schedules')
export class ScheduleRow {
  @PrimaryColumn('text') tenant!: string;
  @PrimaryColumn('text') name!: string;
  @Column('bytea') definition!: Buffer;
  /** The first tick that has not been dealt with. */
  @Column('timestamptz', { name: 'next_at' }) nextAt!: Date;
  @Column('uuid', { name: 'last_task_id', nullable: true }) lastTaskId!: string | null;
  @Column('text', { name: 'last_error', nullable: true }) lastError!: string | null;
}
