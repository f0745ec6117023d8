import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Process } from './process.mjs';
import { cleanEnv, registryEnv, ROOT } from './stack.js';

const linesOf = (name) =>
  readFileSync(join(ROOT, name), 'utf8')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'));

/** One stage of the Dockerfile, with a folder in place of its file system. */
class Stage {
  workdir = '/';
  env = {};
  /** The instructions that only describe the image, such as USER, by name. */
  settings = {};
  skipped = [];

  constructor(public root) {
    mkdirSync(join(root, 'usr/local/bin'), { recursive: true });
  }

  pathOf(path = '.') {
    return join(this.root, resolve(this.workdir, path));
  }

  copy(words, stages) {
    const from = words[0].startsWith('--from=') ? stages.get(words.shift().split('=')[1]) : undefined;
    const target = words.pop();
    for (const source of words) {
      if (!from && !linesOf('.dockerignore').includes(`!${source}`)) throw new Error(`${source} is ignored.`);
      const destination = this.pathOf(target.endsWith('/') ? target + basename(source) : target);
      cpSync(from?.pathOf(source) ?? join(ROOT, source), destination, {
        recursive: true,
        verbatimSymlinks: true,
      });
    }
  }

  async run(line) {
    // It would change this machine.
    if (line.startsWith('apt-get')) return void this.skipped.push(line);
    const command = line.replaceAll(' /', ` ${this.root}/`).replace(/chown \S+/, `chown ${process.getuid()}`);
    const options = {
      cwd: this.pathOf(),
      env: { ...cleanEnv, ...registryEnv, NODE_ENV: undefined, ...this.env },
    };
    const { code, stdout, stderr } = await new Process('sh', ['-c', command], options).result();
    if (code !== 0) throw new Error(`RUN ${line}\n${stdout}${stderr}`);
  }
}

/** Carries out the Dockerfile's instructions in `folder`, on this machine's Node, and gives the last stage. */
export async function buildWithoutDocker(folder) {
  const stages = new Map();
  let stage;
  for (const line of linesOf('Dockerfile')) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'FROM') {
      const name = words[2] ?? 'image';
      stage = new Stage(join(folder, name));
      stages.set(name, stage);
    } else if (instruction === 'WORKDIR') {
      stage.workdir = words[0];
      mkdirSync(stage.pathOf(), { recursive: true });
    } else if (instruction === 'COPY') {
      stage.copy(words, stages);
    } else if (instruction === 'RUN') {
      await stage.run(words.join(' '));
    } else if (instruction === 'ENV') {
      Object.assign(stage.env, Object.fromEntries(words.map((word) => word.split('='))));
    } else if (stage) {
      stage.settings[instruction] = words.join(' ');
    }
  }
  return stage;
}
