import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Scope } from './access.js';

@Entity('keys')
export class KeyRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** SHA-256. A key is long and random, so a slow hash would add nothing. */
  @Column('text') hash!: string;
  @Column('text', { array: true }) scopes!: Scope[];
  @Column('text', { nullable: true }) tenant!: string | null;
}
