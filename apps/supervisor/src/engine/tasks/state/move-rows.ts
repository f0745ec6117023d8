// Turns a move into the values of the MOVE statement, and that statement's row into the moved task.
import { isFinal } from '#protocol';
import type { Charge } from '../../budgets/store/index.js';
import { eventKind, type PayloadCodec } from '../store/index.js';
import type { Moved } from './changes.js';
import type { EncryptedMove } from './move-sql.js';
import { CANCEL_WITH_PARENT, canMove, type MoveRequest, MOVES } from './moves.js';

export interface MoveRow {
  finishedAt: Date | null;
  version: number;
  dueInMs: number;
  placement: string | null;
  spent: Charge | null;
}

const resultOf = ({ move: { output, error } }: MoveRequest) => output ?? (error && JSON.stringify(error));

/** An attempt that is cancelled or passes its deadline goes on until its worker has been told. */
const lingersAfter = ({ lingers, isInterrupt, move }: MoveRequest) =>
  lingers ?? (isInterrupt === true && (move.name === 'cancel' || move.error?.code === 'deadline'));

export function encryptMove(
  payloads: PayloadCodec,
  request: MoveRequest,
  isInTransaction: boolean,
): EncryptedMove {
  const { task, move, usage, unreadSignals } = request;
  if (!canMove(move.name, task.state)) throw new RangeError(`A ${task.state} task cannot ${move.name}`);
  const { error, delayMs: delay = 0, waits } = move;
  const continuedAs = task.continuedAs ?? undefined;
  const event =
    move.name !== 'diverge' && (error ?? unreadSignals ?? continuedAs)
      ? JSON.stringify(move.name === 'requeue' ? { error, delay } : { error, unreadSignals, continuedAs })
      : undefined;
  // A tree may have thousands of these, and their error is always the same, so none is encrypted or stored.
  if (move === CANCEL_WITH_PARENT && task.state !== 'running' && !unreadSignals)
    return { task, move, isInTransaction, note: event };

  const { id, attempt, jobNumber: mark } = task;
  const { to, event: type } = MOVES[move.name];
  const result = isFinal(to) ? resultOf(request) : undefined;
  return {
    task,
    move,
    usage,
    lingers: lingersAfter(request),
    isInTransaction,
    note: waits && JSON.stringify({ steps: waits }),
    result: result === undefined ? undefined : payloads.encrypt(id, 'result', result),
    error: error && payloads.encrypt(id, `error ${attempt}`, JSON.stringify(error)),
    event: event === undefined ? undefined : payloads.encrypt(id, eventKind({ attempt, type, mark }), event),
  };
}

export function toMoved(
  request: MoveRequest,
  { finishedAt, version, dueInMs, placement, spent }: MoveRow,
): Moved {
  const { task: before, move } = request;
  const state = MOVES[move.name].to;
  const task = {
    ...before,
    state,
    finishedAt,
    version,
    gated: false,
    lingers: before.state === 'running' ? lingersAfter(request) : before.lingers,
    jobNumber: before.jobNumber + (state === 'queued' ? 1 : 0),
    failures: move.failures ?? before.failures,
    losses: move.losses ?? before.losses,
  };
  return {
    request,
    task,
    result: resultOf(request),
    placement,
    dueInMs,
    spent,
    unreadSignals: request.unreadSignals,
  };
}
