import { cpSync, mkdirSync, readFileSync } from 'node:fs';
import { basename, delimiter, join, resolve } from 'node:path';
import { Process } from './process.mjs';
import { cleanEnv, registryEnv, ROOT } from './stack.js';

const linesOf = (text) => text.split('\n').filter((line) => line && !line.startsWith('#'));
const read = (name) => readFileSync(join(ROOT, name), 'utf8');
const DOCKERIGNORE = linesOf(read('.dockerignore'));

/** One stage of the Dockerfile, with a folder in place of its file system. */
export class Stage {
  workdir = '/';
  env = {};
  /** The instructions that only describe the image, such as USER, by name. */
  settings = {};
  skipped = [];

  constructor(public root) {
    mkdirSync(join(root, 'usr/local/bin'), { recursive: true });
  }

  get searchPath() {
    return this.pathOf('/usr/local/bin') + delimiter + process.env.PATH;
  }

  pathOf(path = '.') {
    return join(this.root, resolve(this.workdir, path));
  }

  copy(words, stages, context) {
    const from = words[0].startsWith('--from=') ? stages.get(words.shift().split('=')[1]) : undefined;
    const target = words.pop();
    for (const source of words) {
      const ignores = !from && context === ROOT;
      if (ignores && !DOCKERIGNORE.includes(`!${source}`)) throw new Error(`${source} is ignored.`);
      const destination = this.pathOf(target.endsWith('/') ? target + basename(source) : target);
      cpSync(from?.pathOf(source) ?? join(context, source), destination, {
        filter: (path) => !ignores || !DOCKERIGNORE.includes(`**/${basename(path)}`),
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
      env: { ...cleanEnv, ...registryEnv, NODE_ENV: undefined, ...this.env, PATH: this.searchPath },
    };
    const { code, stdout, stderr } = await new Process('sh', ['-c', command], options).result();
    if (code !== 0) throw new Error(`RUN ${line}\n${stdout}${stderr}`);
  }
}

/**
 * Carries out a Dockerfile's instructions in `folder`, on this machine's programs, and gives the last stage. By default
 * it is God Mode's own. `base` is a stage that stands for what FROM names, and is built on in place.
 */
export async function buildWithoutDocker(
  folder,
  { dockerfile = read('Dockerfile'), context = ROOT, base } = {},
) {
  const stages = new Map();
  let stage;
  for (const line of linesOf(dockerfile)) {
    const [instruction, ...words] = line.split(' ');
    if (instruction === 'FROM') {
      const name = words[2] ?? 'image';
      stage = base ?? new Stage(join(folder, name));
      stages.set(name, stage);
    } else if (instruction === 'WORKDIR') {
      stage.workdir = words[0];
      mkdirSync(stage.pathOf(), { recursive: true });
    } else if (instruction === 'COPY') {
      stage.copy(words, stages, context);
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
