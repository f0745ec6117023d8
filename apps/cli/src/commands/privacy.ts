import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../connect.js';
import { printJson } from '../terminal.js';

const POLL_MS = 1000;

export async function secret({ wait, json }: { wait?: boolean; json?: boolean }): Promise<void> {
  const { privacy } = connect();
  let status = await privacy.secretStatus();
  let said = '';
  while (wait && status.state !== 'settled' && status.state !== 'stuck') {
    if (status.message !== said) console.error((said = status.message));
    await sleep(POLL_MS);
    status = await privacy.secretStatus();
  }
  if (json) printJson(status);
  else console.log(status.message);
  if (status.state === 'stuck') process.exitCode = 1;
}
