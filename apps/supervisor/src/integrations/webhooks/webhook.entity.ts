import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DeliveryState, WebhookEventType } from '#protocol';

@Entity('webhooks')
export class WebhookRow {
  @PrimaryColumn('text') tenant!: string;
  @PrimaryColumn('text') name!: string;
  @Column('text', { array: true }) events!: WebhookEventType[];
  /** Its URL and its secrets, encrypted. */
  @Column('bytea') endpoint!: Buffer;
  @Column('boolean') disabled!: boolean;
}

@Entity('webhook_deliveries')
export class DeliveryRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('bigint') seq!: string;
  @Column('text') tenant!: string;
  /** Empty for a task's own webhook. */
  @Column('text') webhook!: string;
  @Column('text') type!: WebhookEventType;
  @Column('uuid', { name: 'task_id', nullable: true }) taskId!: string | null;
  @Column('uuid', { name: 'root_id', nullable: true }) rootId!: string | null;
  @Column('text') state!: DeliveryState;
  /** Incremented by each lease. It keeps an earlier try from recording its result. */
  @Column('integer') tries!: number;
  @Column('integer', { nullable: true }) status!: number | null;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('timestamptz', { name: 'created_at' }) createdAt!: Date;
  @Column('timestamptz', { name: 'tried_at', nullable: true }) triedAt!: Date | null;
  /** While a try is in flight: when it counts as lost. */
  @Column('timestamptz', { name: 'due_at', nullable: true }) dueAt!: Date | null;
}
