import { readSettings, type Settings } from '#settings';
import { log, startTracing } from '#telemetry';

/** Registers something to undo at shutdown. The last one registered is undone first. */
export type Defer = (close: () => unknown) => void;

export interface Service {
  settings: Settings;
  defer: Defer;
  /** Resolves at SIGTERM or SIGINT. */
  stopRequested: Promise<void>;
}

function awaitStopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let askedAt: number | undefined;
    const onSignal = () => {
      // One Ctrl-C arrives twice under npm, which passes on what the terminal has already sent.
      if (askedAt !== undefined && Date.now() - askedAt > 500) process.exit(1);
      askedAt ??= Date.now();
      resolve();
    };
    process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  });
}

/** Runs a long-lived command: starts it, waits for a signal, and shuts it down in order. A second signal cuts that short. */
export async function runService(name: string, start: (service: Service) => Promise<void>): Promise<void> {
  const settings = readSettings();
  log.level = settings.logLevel;
  const closers: (() => unknown)[] = [];
  const stopRequested = awaitStopSignal();
  try {
    if (settings.tracing) closers.push(await startTracing(name));
    await start({ settings, stopRequested, defer: (close) => closers.push(close) });
    await stopRequested;
    log.info('Stopping');
  } finally {
    for (const close of closers.reverse()) await close();
    // A library may keep a timer or a dead socket. Nothing of ours is left to wait for.
    setTimeout(() => process.exit(), 200).unref();
  }
}
