import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Manifest, Mode } from '#protocol';

@Entity('agents')
export class AgentRow {
  @PrimaryColumn('text') name!: string;
  @Column('integer') version!: number;
  @Column('text') mode!: Mode;
  @Column('text', { array: true }) capabilities!: string[];
  @Column('json') manifest!: Manifest;
  /** Of the manifest, so that a replica can tell whether to read it again. */
  @Column('text') digest!: string;
  @Column('boolean') paused!: boolean;
}
