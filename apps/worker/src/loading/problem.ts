import { relative } from 'node:path';

/** An error in an agent file. It excludes only that file or that agent. */
export interface FileProblem {
  file: string;
  line: number;
  message: string;
  /** Set if it concerns one agent, whose name is known. */
  agent?: string;
}

export function shownPath(file: string): string {
  const path = relative('', file);
  return path.startsWith('..') ? file : path;
}

export const locationOf = ({ file, line }: Omit<FileProblem, 'message'>) => `${shownPath(file)}:${line}`;

/** Thrown when a whole file cannot be used. */
export class AgentFileError extends Error {
  constructor(
    readonly problems: FileProblem[],
    /** The files that were read, in one of which the cause may be mended. */
    readonly inputs: string[] = [],
  ) {
    super(problems.map(({ message }) => message).join('; '));
  }
}
