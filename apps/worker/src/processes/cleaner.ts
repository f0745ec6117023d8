// Cleans up after a worker. The worker writes "+PID" and "-PID" for each process group that it starts and ends. When
// the pipe closes, even through SIGKILL, this process kills the remaining groups and removes the worker's folder.
import { createInterface } from 'node:readline';
import { killOrphans, removeFolder, signal } from './kill.js';

const folder = process.argv[2];
if (!folder) throw new Error("The cleaner needs its worker's folder");

process.on('SIGTERM', () => undefined);

const groups = new Set<number>();
for await (const line of createInterface({ input: process.stdin })) {
  const pid = Number(line.slice(1));
  if (line.startsWith('+')) groups.add(pid);
  else groups.delete(pid);
}

for (const group of groups) signal(-group, 'SIGKILL');
killOrphans(folder);
await removeFolder(folder);
