import { randomUUID } from 'node:crypto';
import { join } from 'node:path';

export function commandTests(world) {
  let tenant;
  beforeEach(() => (tenant = randomUUID()));

  const cli = (cwd, ...args) =>
    world.stack
      .godmode(['memory', ...args, '--tenant', tenant], { cwd, env: { GODMODE_URL: world.api.url } })
      .result();
  const stored = async (agent) => (await world.api.client.memories.list(agent, { tenant })).items;

  test('add, search, list and forget', async () => {
    const folder = world.stack.write({ 'docs/faq.md': '\ufeff# Refunds\r\n\r\nWithin 30 days.\r\n' });
    expect((await cli(folder, 'add', './docs/faq.md')).stdout).toBe(
      'docs/faq.md: 1 chunk (1 new, 0 removed)\n',
    );
    world.stack.write({ 'docs/faq.md': '# Refunds\nWithin 14 days.' }, folder);
    expect((await cli(folder, 'add', join(folder, 'docs/faq.md'))).stdout).toMatch('(1 new, 1 removed)');
    expect((await cli(folder, 'search', 'a', 'refund')).stdout).toMatch(
      /docs\/faq.md\n {2}Refunds\s+Within 14 days/,
    );
    expect((await cli(folder, 'list')).stdout).toMatch(/document .* Refunds Within 14 days/);
    expect((await cli(folder, 'forget', '--source', 'docs/faq.md')).stdout).toBe('Forgot 1 memory.\n');
  });

  test('one binary file keeps all from being loaded', async () => {
    const folder = world.stack.write({ 'a.md': 'Fine', 'b.zip': 'PK\x03\x04\0' });
    expect(await cli(folder, 'add', 'a.md', 'b.zip')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching('b.zip is a binary file'),
    });
    expect(await stored('_shared')).toEqual([]);
  });

  test('an export can be imported, twice, and a faulty or edited line is named', async () => {
    const given = [
      { content: 'Ada\nlikes "tea"', subject: 'ada', importance: 0.9 },
      { content: 'Rang', kind: 'observation' },
    ];
    await world.api.client.memories.rememberAll('clerk', given, { tenant });
    const { stdout } = await cli(world.stack.folder, 'export', '--agent', 'clerk');
    const folder = world.stack.write({
      'good.jsonl': stdout,
      'edited.jsonl': `{"content":"New"}\n${stdout.replace('Rang', 'Wrote')}`,
      'bad.jsonl': `${stdout}{"content":"x","importance":7}`,
    });

    expect((await cli(folder, 'import', 'bad.jsonl', '--agent', 'other')).stderr).toMatch(
      'bad.jsonl:3: importance',
    );
    expect(await stored('other')).toEqual([]);
    await cli(folder, 'import', 'good.jsonl', '--agent', 'other');
    const copies = (await stored('clerk')).map((memory) => ({ ...memory, agent: 'other' }));
    expect(await stored('other')).toEqual(copies);
    expect((await cli(folder, 'import', 'good.jsonl', '--agent', 'other')).stdout).toBe(
      'Imported 2 memories.\n',
    );
    expect((await cli(folder, 'import', 'edited.jsonl', '--agent', 'other')).stderr).toMatch(
      'edited.jsonl:3: id: is stored with another content',
    );
    expect(await stored('other')).toHaveLength(2);
  });
}
