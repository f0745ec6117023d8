import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('channels')
export class ChannelRow {
  @PrimaryColumn('text') tenant!: string;
  @PrimaryColumn('text') name!: string;
  /** The number of its latest message. */
  @Column('float8') seq!: number;
  /** Null if every subscriber gets its messages. */
  @Column('text', { array: true, nullable: true }) members!: string[] | null;
}
