import { ecosystemTargets } from './ecosystem.mjs';
import { percentile, printVerdicts } from './figures.mjs';
import { pythonTargets } from './python.mjs';

const COLUMNS = {
  single: 'single, tasks/s',
  batch: 'batch, tasks/s',
  steps: 'steps/s',
  p50: 'latency p50, ms',
  p99: 'latency p99, ms',
  cpuMs: 'CPU a task, ms',
};

const round = (value) => Number(value.toPrecision(3));

function mediansOf(runs) {
  const medians = {};
  for (const { system, ...figures } of runs) {
    for (const figure of Object.keys(figures)) {
      const values = runs.flatMap((run) => (run.system === system ? (run[figure] ?? []) : []));
      medians[system] = { ...medians[system], [figure]: percentile(values, 50) };
    }
  }
  return medians;
}

function targetsFor({ godmode = {}, dbos = {}, restate = {}, bullmq = {} }) {
  return [
    { target: "single: at least Restate's", ratio: godmode.single / restate.single, atLeast: 1 },
    { target: "single: 1.5 times DBOS's", ratio: godmode.single / dbos.single, atLeast: 1.5 },
    { target: "single: a fifth of bare BullMQ's", ratio: godmode.single / bullmq.single, atLeast: 0.2 },
    { target: "batch: twice DBOS's", ratio: godmode.batch / dbos.batch, atLeast: 2 },
    { target: "steps: twice Restate's", ratio: godmode.steps / restate.steps, atLeast: 2 },
    { target: "latency p50: at most Restate's", ratio: godmode.p50 / restate.p50, atMost: 1 },
    { target: "latency p99: at most Restate's", ratio: godmode.p99 / restate.p99, atMost: 1 },
    { target: '`godmode dev`, second start: under 3 s', ratio: godmode.devMs / 3000, atMost: 1 },
    { target: '`godmode --help`: under 200 ms', ratio: godmode.helpMs / 200, atMost: 1 },
    {
      target: 'an idle supervisor with 50 agents: under 2% of a core',
      ratio: godmode.idlePercent / 2,
      atMost: 1,
    },
    {
      target: 'a map of 10,000: at most 12 times one of 1,000',
      ratio: godmode.largeMapMs / godmode.smallMapMs,
      atMost: 12,
    },
    { target: 'cancelling a map of 10,000: within 1 s', ratio: godmode.cancelMs / 1000, atMost: 1 },
    {
      target: "a task beside another tenant's flood: starts within 1 s",
      ratio: godmode.fairWaitMs / 1000,
      atMost: 1,
    },
    {
      target: 'subscriber tasks over 100 channels: at least 60% of plain tasks',
      ratio: godmode.deliveriesPerSecond / godmode.plainPerSecond,
      atLeast: 0.6,
    },
    {
      target: "one channel: a subscriber task follows the last within twice a task's latency",
      ratio: godmode.gapMs / godmode.plainMs,
      atMost: 2,
    },
    {
      target: 'a publish among 20,000 channels: no slower than among 100, but for noise',
      ratio: godmode.amongManyMs / godmode.amongFewMs,
      atMost: 1.2,
    },
    ...ecosystemTargets(godmode),
    {
      target: "idle dynamic agent: at most `node -e 0` plus a persistent one's p50",
      ratio: godmode.dynamic / (godmode.nodeStart + godmode.p50),
      atMost: 1,
    },
    { target: "supervisor's peak memory: under 300 MB", ratio: godmode.peakMegabytes / 300, atMost: 1 },
  ];
}

export function report(runs) {
  const medians = mediansOf(runs);
  const rowOf = (figures) =>
    Object.fromEntries(
      Object.entries(COLUMNS).flatMap(([figure, title]) =>
        figures[figure] ? [[title, round(figures[figure])]] : [],
      ),
    );
  const rows = Object.entries(medians).map(([system, figures]) => [system, rowOf(figures)]);
  if (rows.some(([, row]) => Object.keys(row).length > 0)) console.table(Object.fromEntries(rows));

  const { dynamic, nodeStart, peakMegabytes, awake, asleep } = medians.godmode ?? {};
  const describe = ({ cpuPercent, megabytes }) =>
    `${round(cpuPercent)}% of a core and ${round(megabytes)} MB`;
  if (asleep) console.log(`Idle: ${describe(awake)}. With 100,000 tasks asleep: ${describe(asleep)}.`);
  if (dynamic)
    console.log(`An idle dynamic agent: ${round(dynamic)} ms. \`node -e 0\`: ${round(nodeStart)} ms.`);
  if (peakMegabytes) console.log(`The supervisor's peak memory: ${round(peakMegabytes)} MB.`);

  printVerdicts(
    [...targetsFor(medians), ...pythonTargets(medians)].filter(({ ratio }) => !Number.isNaN(ratio)),
  );
}
