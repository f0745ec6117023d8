import { pino } from 'pino';
import pretty from 'pino-pretty';

function destination() {
  if (!process.stderr.isTTY) return pino.destination({ fd: 2, sync: false });
  return pretty({
    destination: 2,
    sync: true,
    singleLine: true,
    translateTime: 'SYS:HH:MM:ss',
    ignore: 'pid,hostname,traceId',
  });
}

/** Writes to stderr: JSON lines, or readable ones on a terminal. Payloads are never logged. */
export const log = pino(
  { timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
  destination(),
);
