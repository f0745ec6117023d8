// As `dbos`, with the worker in Python. Its variant is `async` or `sync`, and then its queue's poll in milliseconds.
// Submitters use DBOS's TypeScript client, so that every system has the same driver and Python only does the work.
import { join } from 'node:path';
import { DBOSClient } from '@dbos-inc/dbos-sdk';
import { PYTHON, PYTHON_FOLDER } from '../python.mjs';
import { APPLICATION, QUEUE, QUEUE_POLL_MS, RESULT_POLL_MS, storedIn } from './dbos.mjs';

export async function start(rig, { variant: [kind = 'async', pollMs = QUEUE_POLL_MS] }) {
  const postgres = await rig.postgres();
  const args = [join(PYTHON_FOLDER, 'dbos_worker.py'), postgres.url, APPLICATION, QUEUE, pollMs];
  // With no variables, so that none can turn on its telemetry.
  const worker = rig.start(PYTHON, args, { env: {} });
  await worker.printed('ready');
  const client = await DBOSClient.create({ systemDatabaseUrl: postgres.url, applicationName: APPLICATION });
  rig.defer(() => client.destroy());

  const submit = (input) =>
    client.enqueuePortable({ queueName: QUEUE, workflowName: `noop-${kind}` }, [input]);
  return {
    tasks: 2000,
    tasksWithSteps: 300,
    worker,
    submit,
    call: async (input) => (await submit(input)).getResult({ pollingIntervalMs: RESULT_POLL_MS }),
    stored: () => storedIn(postgres),
  };
}
