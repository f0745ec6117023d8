// The thread that PGlite runs in. It opens while the main thread loads the supervisor, and a slow query holds up no socket.
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { messageOf } from '#util/text';

/** Bytes are those of the wire protocol. Each message gets one answer, after a first that says the database is open. */
export type ToThread = Uint8Array | 'close';
export type FromThread = Uint8Array | Error;

const NOTHING = new Uint8Array();
const SMALL_FOOTPRINT = ['shared_buffers=16MB', 'min_wal_size=32MB', 'max_wal_size=64MB'];

const port = parentPort as MessagePort;
const startParams = [...PGlite.defaultStartParams, ...SMALL_FOOTPRINT.flatMap((each) => ['-c', each])];
const postgres = await PGlite.create(workerData as string, { startParams });
// WebAssembly is compiled as it is first run, and the main thread has nothing to ask yet.
await postgres.exec(`
  BEGIN;
  CREATE TEMPORARY TABLE warm (id text PRIMARY KEY, at timestamptz DEFAULT now());
  INSERT INTO warm SELECT table_name FROM information_schema.tables ORDER BY 1 LIMIT 2 ON CONFLICT DO NOTHING;
  ROLLBACK`);

async function answer(message: ToThread): Promise<FromThread> {
  try {
    // A copy, since the answer is a view of a large buffer, all of which would be sent.
    if (message !== 'close') return (await postgres.execProtocolRaw(message)).slice();
    await postgres.close();
    return NOTHING;
  } catch (error) {
    return new Error(messageOf(error));
  }
}

let previous = Promise.resolve();
port.on('message', (message: ToThread) => {
  previous = previous.then(async () => port.postMessage(await answer(message)));
});
port.postMessage(NOTHING);
