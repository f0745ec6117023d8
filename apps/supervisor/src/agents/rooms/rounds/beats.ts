import { Injectable } from '@nestjs/common';
import { TreeTransactions } from '../../../engine/index.js';
import { Hints } from '../../../platform/index.js';
import { ChannelWatchers, Publisher } from '../../channels/index.js';
import { Cast } from '../cast.js';
import { channelOf, type Flow, type StoredRoom } from '../room.js';
import { RoomStore } from '../room-store.js';
import { Beat } from './beat.js';
import { Hearing } from './hearing.js';
import { Minutes } from './minutes.js';
import { PersonaTasks } from './persona-tasks.js';
import { RoundPlayer } from './round-player.js';
import { RoundStarter } from './round-starter.js';

/** What people see of a flow: who is typing, and any notice. */
const outwardOf = ({ round, notice }: Flow) => `${round?.turns[0]?.taskId} ${notice?.text}`;

/**
 * Moves a room on by one beat. Its lines, its tasks and the room's new state are one commit, guarded by the revision
 * that they were decided from. So of replicas that race one wins, and one that dies leaves nothing half done.
 */
@Injectable()
export class Beats {
  constructor(
    private readonly store: RoomStore,
    private readonly cast: Cast,
    private readonly hearing: Hearing,
    private readonly starter: RoundStarter,
    private readonly player: RoundPlayer,
    private readonly minutes: Minutes,
    private readonly tasks: PersonaTasks,
    private readonly trees: TreeTransactions,
    private readonly publisher: Publisher,
    private readonly watchers: ChannelWatchers,
    private readonly hints: Hints,
  ) {}

  /** Gives the time of the next, if the room needs one without being spoken to. */
  async play(room: StoredRoom): Promise<number | null> {
    const beat = new Beat(room, this.cast.of(room));
    const { round } = beat.flow;
    await this.hearing.hear(beat);
    await (round ? this.player.play(beat, round) : this.starter.consider(beat));
    await this.minutes.keep(beat);
    if (beat.isIdle) return beat.dueAt;
    if (!(await this.commit(beat))) return room.now;

    if (beat.lines.length > 0) this.watchers.announce(channelOf(room));
    if (outwardOf(beat.flow) !== outwardOf(room.flow)) this.hints.send('room', room.id);
    await this.tasks.cancel(room, beat.dropped);
    return beat.dueAt;
  }

  private commit(beat: Beat): Promise<boolean> {
    const { tenant, channel } = channelOf(beat.room);
    const publications = beat.lines.map((line) =>
      this.publisher.prepare({ tenant, from: line.agent ?? channel }, channel, line),
    );
    return this.trees.run(async (change) => {
      if (!(await this.store.advance(change.sql, beat.room, beat))) return false;
      if (publications.length > 0) await this.publisher.store(change, publications);
      await change.insert(beat.tasks);
      return true;
    });
  }
}
