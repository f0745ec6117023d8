// Captures agent code's console output, crashes and exits, and attributes them to the attempt that caused them.
import { format } from 'node:util';
import { failure } from '#protocol/failure';
import { describeThrown, failureFrom } from '#sdk/failure';
import { shorten } from '#util/text';
import { send } from './channel.js';
import { currentAttempt } from './running-attempt.js';

type Level = 'info' | 'warn' | 'error';

const CONSOLE_LEVELS = { log: 'info', info: 'info', debug: 'info', warn: 'warn', error: 'error' } as const;

export function print(level: Level, text: string): void {
  const task = currentAttempt()?.assignment.task;
  send({
    type: 'print',
    level,
    text: shorten(text),
    task: task && { taskId: task.id, traceId: task.traceId },
  });
}

/** Sends `console` to the worker's log, and within an attempt to the task's events as well. */
export function captureConsole(): void {
  for (const [method, level] of Object.entries(CONSOLE_LEVELS)) {
    console[method as keyof typeof CONSOLE_LEVELS] = (...values: unknown[]) => {
      const text = format(...values);
      const reporter = currentAttempt()?.reporter;
      if (reporter?.isFull || reporter?.isMuted()) return;
      reporter?.log(text);
      print(level, text);
    };
  }
}

/** A leaked rejection fails its own attempt only. An exit fails the attempt that caused it; the rest are lost. */
export function attributeCrashes(): void {
  process.on('unhandledRejection', (thrown) => {
    const prefix = 'A promise was rejected and nothing awaited it: ';
    const attempt = currentAttempt();
    if (!attempt || attempt.ended) {
      const { message, stack } = describeThrown(thrown);
      print('error', prefix + (stack ?? message));
      return;
    }
    attempt.end(failureFrom(thrown, prefix));
    attempt.abort('The attempt has failed, because it leaked a rejection.');
  });

  process.on('uncaughtException', (thrown) => {
    const prefix = 'An exception was thrown where nothing could catch it: ';
    const { message, stack } = describeThrown(thrown);
    print('error', prefix + (stack ?? message));
    send({ type: 'broken', why: prefix + message, isBlamed: currentAttempt()?.ended === false });
    currentAttempt()?.end(failureFrom(thrown, prefix));
    process.exit(1);
  });

  process.on('exit', (code) => {
    const attempt = currentAttempt();
    if (!attempt) return;
    const why = `The agent called process.exit(${code}). Return a value or throw instead.`;
    send({ type: 'broken', why, isBlamed: !attempt.ended });
    attempt.end(failure('agent_error', why, true));
  });
}
