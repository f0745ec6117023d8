import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Mode, Registration } from '#protocol';

@Entity('agents')
export class AgentRow {
  @PrimaryColumn('text') name!: string;
  @Column('integer') version!: number;
  @Column('text') mode!: Mode;
  @Column('text', { array: true }) capabilities!: string[];
  @Column('json') manifest!: Registration;
  /** Its manifest has a `job`, so only an admin may change it. */
  @Column('boolean', { name: 'has_job' }) hasJob!: boolean;
  /** Of the manifest, so that a replica can tell whether to read it again. */
  @Column('text') digest!: string;
  @Column('boolean') paused!: boolean;
}
