import type { Manifest } from '#protocol';
import { shellWord } from '#protocol/hints';
import { assertAgentFolder, FolderWorker } from '../../../worker/src/index.js';
import { DataFolder } from '../data-folder.js';
import { ENV_FILE, loadEnvFile } from '../env-file.js';
import { runService } from '../service.js';
import { paint } from '../terminal.js';

function exampleFor({ name, input }: Manifest): { agent: string; input: unknown } {
  const examples: unknown[] = Array.isArray(input?.examples) ? input.examples : [];
  return { agent: name, input: examples[0] ?? {} };
}

/** `key` is shell that gives the key, so that the key itself is never printed. */
function curlLine(url: string, key: string, manifests: Manifest[]): string {
  const manifest =
    manifests.find(({ input }) => input?.examples) ?? manifests.find(({ input }) => !input) ?? manifests[0];
  if (!manifest) return 'Add an agent file, and it is loaded at once.';
  const body = shellWord(JSON.stringify(exampleFor(manifest)));
  return `curl ${url}/v1/tasks -H "Authorization: Bearer ${key}" -H 'Prefer: wait=30' -d ${body}`;
}

export function dev(folder: string): Promise<void> {
  const fromFile = loadEnvFile();
  return runService('godmode', async ({ settings, defer }) => {
    assertAgentFolder(folder);
    const data = new DataFolder(settings.dataDir);
    defer(data.lock());
    const key = settings.adminKey ?? data.secret('admin-key');
    const secret = settings.secret ?? data.secret('secret');

    const { Config, startSupervisor } = await import('../../../supervisor/src/index.js');
    const webhookAllow = [...settings.webhookAllow, 'loopback'];
    const config = new Config({ ...settings, webhookAllow }, key, secret, { findsProviders: true });
    const supervisor = await startSupervisor(config, { migrate: true });
    defer(() => supervisor.stop());
    const { url, signInUrl } = supervisor;
    // Only here does a worker share the supervisor's environment, and with it the providers' keys.
    const providerKeys = config.keyVariables;
    const worker = new FolderWorker({
      folder,
      url,
      key,
      settings: { ...settings, providerKeys },
      watch: true,
    });
    defer(() => worker.stop());
    await worker.start();
    data.publish(url);

    const { manifests } = worker;
    const givenKey = fromFile.includes('GODMODE_ADMIN_KEY')
      ? `$(node --env-file=${ENV_FILE} -p process.env.GODMODE_ADMIN_KEY)`
      : '$GODMODE_ADMIN_KEY';
    const keyInShell = settings.adminKey ? givenKey : `$(cat ${shellWord(data.file('admin-key'))})`;
    const found =
      config.models.size > 0
        ? []
        : [...config.providers.values()].flatMap(({ name, admitsAnyModel }) => (admitsAnyModel ? name : []));
    const lines = [
      paint('bold', `God Mode is ready at ${url}`),
      '',
      `  Agents      ${manifests.map(({ name, mode }) => `${name} (${mode})`).join(', ') || 'none yet'}`,
      ...(fromFile.length > 0 ? [`  From ${ENV_FILE}   ${fromFile.join(', ')}`] : []),
      ...(found.length > 0 ? [`  Models      any of ${found.join(', ')}, by its own name`] : []),
      `  Console     ${signInUrl}`,
      `  API docs    ${url}/docs`,
      '',
      `  ${curlLine(url, keyInShell, manifests)}`,
    ];
    console.log(`\n${lines.join('\n')}\n`);
  });
}
