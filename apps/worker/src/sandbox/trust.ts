import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Trusts } from '#settings';
import type { Workspace } from '../processes/workspace.js';

/** Copies of the private CA's certificates, and the variables that point a runner or a command at them. */
export interface SharedTrust {
  folder: string;
  ofRunner: NodeJS.ProcessEnv;
  ofCommand: NodeJS.ProcessEnv;
}

export function shareTrust(trusts: Trusts, workspace: Workspace): SharedTrust {
  const folder = workspace.makeScratch();
  for (const [name, text] of Object.entries(trusts.ofAnyProgram.files))
    writeFileSync(join(folder, name), text);
  return {
    folder,
    ofRunner: trusts.ofNode.variablesAt(folder),
    ofCommand: trusts.ofAnyProgram.variablesAt(folder),
  };
}
