import { relative } from 'node:path';

/** Something wrong in an agent file. It keeps out that file or that agent, and no other. */
export interface FileProblem {
  file: string;
  line: number;
  message: string;
}

export function shownPath(file: string): string {
  const path = relative('', file);
  return path.startsWith('..') ? file : path;
}

export const placeOf = ({ file, line }: Omit<FileProblem, 'message'>) => `${shownPath(file)}:${line}`;

/** Thrown when a whole file cannot be used. */
export class BadFile extends Error {
  constructor(readonly problems: FileProblem[]) {
    super(problems.map(({ message }) => message).join('; '));
  }
}
