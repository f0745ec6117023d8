import { Injectable } from '@nestjs/common';
import { isFinal, type Task, turnOutputSchema } from '#protocol';
import { mindOf } from '../cast.js';
import type { Round, Turn } from '../room.js';
import { type Beat, KEEP_LOOKING } from './beat.js';
import { FAILURE, hasLapsed, setbackOf } from './notices.js';
import { PersonaTasks } from './persona-tasks.js';

const THINKING_MS = 500;
const MS_PER_CHAR = 20;
/** A persona whose model takes longer than this lets those that are ready go first. */
const PATIENCE_MS = 15_000;

/** One that waits for a tenant's budget could wait for a month. */
const isOver = (task: Task | undefined) => !task || isFinal(task.state) || task.reason?.code === 'budget';

/** Shows a round's replies one by one, each after its persona has been seen typing. */
@Injectable()
export class RoundPlayer {
  constructor(private readonly tasks: PersonaTasks) {}

  async play(beat: Beat, round: Round): Promise<void> {
    const { room } = beat;
    const [turn] = round.turns;
    if (room.paused) return this.breakOff(beat, round);
    if (!turn) return this.close(beat, round);

    const task = await this.tasks.read(room, turn.taskId);
    if (isOver(task)) this.show(beat, round, turn, task);
    else if (room.now - round.typingSince > PATIENCE_MS) await this.letOthersPass(beat, round);
    else beat.lookAgainAt(KEEP_LOOKING);
  }

  private show(beat: Beat, round: Round, { agent, taskId }: Turn, task: Task | undefined): void {
    const { room } = beat;
    const persona = beat.personaOf(agent);
    const output = turnOutputSchema.safeParse(task?.output).data;
    if (persona && output?.text.trim()) {
      const typingMs = Math.min(room.settings.maxDelay, THINKING_MS + MS_PER_CHAR * output.text.length);
      if (round.typingSince + typingMs > room.now) return beat.lookAgainAt(round.typingSince + typingMs);
      beat.say(persona, output.text);
      beat.minds.set(agent, { ...mindOf(beat, persona), ...output.mind });
      round.isAnswered = true;
    } else {
      if (!round.setback?.holdsUntil) round.setback = setbackOf(room, round, persona?.name ?? agent, task);
      if (task?.state === 'waiting') beat.dropped.push(taskId);
    }
    round.turns.shift();
    round.typingSince = room.now;
    if (round.turns.length === 0) this.close(beat, round);
    beat.lookAgainAt(room.now);
  }

  private async letOthersPass(beat: Beat, round: Round): Promise<void> {
    const tasks = await Promise.all(round.turns.map(({ taskId }) => this.tasks.read(beat.room, taskId)));
    const ready = round.turns.filter((_, index) => isOver(tasks[index]));
    if (ready.length === 0) return beat.lookAgainAt(KEEP_LOOKING);
    round.turns = [...ready, ...round.turns.filter((turn) => !ready.includes(turn))];
    round.typingSince = beat.room.now;
    beat.lookAgainAt(beat.room.now);
  }

  private close(beat: Beat, round: Round): void {
    const { room, flow } = beat;
    const { setback, isAsked, isAnswered } = round;
    const isSpent = setback?.holdsUntil !== undefined;
    beat.lookAgainAt(room.now);
    if (!isAnswered && !isSpent && this.callReserve(beat, round)) return;

    flow.round = null;
    flow.quietSince = room.now;
    if (isAnswered || (isAsked && flow.notice?.cause === FAILURE)) flow.notice = null;
    if (setback && (isSpent ? !hasLapsed(setback, room) : !isAnswered)) beat.raise(setback);
    // The question keeps until the budget has room.
    if (isSpent && isAsked && !isAnswered) flow.askedAt ??= room.now;
  }

  private callReserve(beat: Beat, round: Round): boolean {
    const [persona, ...rest] = round.reserves.flatMap(
      (reserve) => beat.online.find(({ agent }) => agent === reserve) ?? [],
    );
    if (!persona) return false;
    round.reserves = rest.map(({ agent }) => agent);
    round.turns.push({ agent: persona.agent, taskId: this.tasks.add(beat, persona, 'speak', round.upTo) });
    return true;
  }

  private breakOff({ room, flow, dropped }: Beat, { turns, isAsked, isAnswered }: Round): void {
    dropped.push(...turns.map(({ taskId }) => taskId));
    flow.round = null;
    if (isAsked && !isAnswered) flow.askedAt ??= room.now;
  }
}
