// A workflow on a queue. Submitters write to Postgres directly. Both of its polls are set far below their defaults.
import { DBOS, DBOSClient } from '@dbos-inc/dbos-sdk';
import { enqueueWorkflows, prepareEnqueuedWorkflow } from '@dbos-inc/dbos-sdk/eventreceiver';
import { handleInSteps, SLOTS } from '../task.mjs';

export const QUEUE_POLL_MS = 5;
export const RESULT_POLL_MS = 1;
export const [APPLICATION, QUEUE, WORKFLOW] = ['bench', 'tasks', 'noop'];

const SUCCEEDED = "SELECT count(*)::int FROM dbos.workflow_status WHERE status = 'SUCCESS'";
export const storedIn = async (postgres) => (await postgres.query(SUCCEEDED))[0].count;

async function launch(systemDatabaseUrl, config) {
  const record = (name, work) => DBOS.runStep(work, { name });
  const workflow = DBOS.registerWorkflow((input) => handleInSteps(input, record), { name: WORKFLOW });
  DBOS.setConfig({
    name: APPLICATION,
    applicationVersion: '1',
    systemDatabaseUrl,
    logLevel: 'error',
    enableOTLP: false,
    ...config,
  });
  await DBOS.launch();
  return workflow;
}

export async function work(url) {
  await launch(url);
  await DBOS.registerQueue(QUEUE, { workerConcurrency: SLOTS, minPollingIntervalMs: QUEUE_POLL_MS });
}

export async function start(rig) {
  const postgres = await rig.postgres();
  const worker = await rig.worker(import.meta.url, postgres.url);
  const client = await DBOSClient.create({ systemDatabaseUrl: postgres.url, applicationName: APPLICATION });
  rig.defer(() => client.destroy());
  // Its bulk enqueue works only inside a launched application, so this is one that takes no tasks.
  const workflow = await launch(postgres.url, { executorID: 'driver', listenQueues: [] });
  rig.defer(() => DBOS.shutdown());

  const submit = (input) => client.enqueue({ queueName: QUEUE, workflowName: WORKFLOW }, input);
  const prepare = (input) =>
    prepareEnqueuedWorkflow(workflow, [input], { queueName: QUEUE, workflowID: `task-${input.number}` });

  return {
    tasks: 4000,
    tasksWithSteps: 500,
    worker,
    submit,
    submitBatch: async (inputs) => enqueueWorkflows(await Promise.all(inputs.map(prepare))),
    call: async (input) => (await submit(input)).getResult({ pollingIntervalMs: RESULT_POLL_MS }),
    stored: () => storedIn(postgres),
  };
}
