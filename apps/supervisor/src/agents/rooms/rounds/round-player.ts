import { Injectable } from '@nestjs/common';
import { isFinal, type Task, turnOutputSchema } from '#protocol';
import { mindOf } from '../cast.js';
import type { Round, Turn } from '../room.js';
import { type Beat, KEEP_LOOKING } from './beat.js';
import { FAILURE, hasLapsed, setbackOf } from './notices.js';
import { PersonaTasks } from './persona-tasks.js';

const THINKING_MS = 500;
const MS_PER_CHAR = 20;
/** How long a slow model may hold up the personas that are ready, or a person who waits for the next round. */
const PATIENCE_MS = 15_000;

/** One that waits for a tenant's budget could wait for a month. */
const isOver = (task: Task | undefined) => !task || isFinal(task.state) || task.reason?.code === 'budget';

/** One model that hangs must not leave the whole room silent until its turn's deadline. */
function holdsUpAPerson({ room, flow }: Beat, { turns, addressed, isAsked, isAnswered }: Round): boolean {
  const isOwed = (isAsked && !isAnswered) || turns.some(({ agent }) => addressed.includes(agent));
  return !isOwed && flow.askedAt !== null && room.now - flow.askedAt > PATIENCE_MS;
}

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
      // Unasked, a persona may have nothing to say.
      const isSetback = round.isAsked || task?.state !== 'succeeded';
      if (isSetback && !round.setback?.holdsUntil) {
        round.setback = setbackOf(room, round, persona?.name ?? agent, task);
      }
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
    if (ready.length === 0) {
      return holdsUpAPerson(beat, round) ? this.cutShort(beat, round) : beat.lookAgainAt(KEEP_LOOKING);
    }
    round.turns = [...ready, ...round.turns.filter((turn) => !ready.includes(turn))];
    round.typingSince = beat.room.now;
    beat.lookAgainAt(beat.room.now);
  }

  private cutShort(beat: Beat, round: Round): void {
    beat.dropped.push(...round.turns.map(({ taskId }) => taskId));
    this.close(beat, round);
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
    if (isSpent && isAsked && !isAnswered) {
      flow.askedAt ??= room.now;
      beat.address(round.addressed);
    }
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

  /** What the round still owes is kept for the next. */
  private breakOff(beat: Beat, { turns, addressed, isAsked, isAnswered }: Round): void {
    const { room, flow } = beat;
    const owing = turns.map(({ agent }) => agent).filter((agent) => addressed.includes(agent));
    beat.dropped.push(...turns.map(({ taskId }) => taskId));
    beat.address(owing);
    flow.round = null;
    if (isAsked && (!isAnswered || owing.length > 0)) flow.askedAt ??= room.now;
  }
}
