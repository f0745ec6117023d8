import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('audit')
export class AuditRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('timestamptz') at!: Date;
  @Column('text') actor!: string;
  @Column('uuid', { name: 'key_id', nullable: true }) keyId!: string | null;
  @Column('text') action!: string;
  @Column('text') target!: string;
  @Column('text', { nullable: true }) tenant!: string | null;
  @Column('json') details!: object;
}
