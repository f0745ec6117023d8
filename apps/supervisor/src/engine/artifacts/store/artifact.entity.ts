import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('artifacts')
export class ArtifactRow {
  @PrimaryColumn('uuid', { name: 'task_id' }) taskId!: string;
  @PrimaryColumn('text') name!: string;
  /** Names its chunks, which never change. A fork's artifact shares them. */
  @Column('uuid', { name: 'blob_id' }) blobId!: string;
  @Column('integer') size!: number;
  @Column('text', { name: 'content_type' }) contentType!: string;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
}
