import { Column, Entity, PrimaryColumn } from 'typeorm';

/** One day's calls by one agent to one model. The driver gives a bigint as text. */
@Entity('usage')
export class UsageRow {
  @PrimaryColumn('text') tenant!: string;
  @PrimaryColumn('date') day!: string;
  @PrimaryColumn('text') agent!: string;
  @PrimaryColumn('text') model!: string;
  @Column('bigint') calls!: string;
  @Column('bigint', { name: 'input_tokens' }) inputTokens!: string;
  @Column('bigint', { name: 'output_tokens' }) outputTokens!: string;
  @Column('bigint', { name: 'nano_usd' }) nanoUsd!: string;
}
