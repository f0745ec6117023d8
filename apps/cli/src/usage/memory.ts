import type { Command } from 'commander';

export function declareMemory(_program: Command): void {
  return undefined;
}
