// Prints the machine's peak memory and process count: when it is stopped, and each minute, so that the log of a
// run which takes its machine down has them too.
import { readdirSync } from 'node:fs';
import { freemem, totalmem } from 'node:os';

const megabytes = (bytes) => Math.round(bytes / 2 ** 20);
const peak = { bytes: 0, processes: 0 };

function sample() {
  peak.bytes = Math.max(peak.bytes, totalmem() - freemem());
  peak.processes = Math.max(peak.processes, readdirSync('/proc').filter(Number).length);
}

function report() {
  const memory = `${megabytes(peak.bytes)} of ${megabytes(totalmem())} MB`;
  console.log(`Peaks after ${Math.round(process.uptime())} s: ${memory}, ${peak.processes} processes`);
}

sample();
setInterval(sample, 250);
setInterval(report, 60_000);
process.on('SIGTERM', () => {
  report();
  process.exit();
});
