// Reads a file of schedules, and checks all of it. It changes nothing.
import { z } from 'zod';
import { type Issue, nameSchema, scheduleRequestSchema } from '#protocol';
import type { ScheduleRequest } from '#protocol/schedules';
import { timingIssues } from '#validation/timing';
import { type InputChecker, requestIssues, tenantIssues } from './checker.js';
import { partOf } from './entries.js';
import { assertNoFaults, type Entry, type Fault, faultsAt } from './faults.js';
import type { Source } from './source.js';
import { readYaml } from './yaml.js';

const EXPECTED = 'must be a mapping of names to schedules';
const fileSchema = z.strictObject(
  { schedules: z.record(z.string(), z.unknown(), EXPECTED) },
  'The file must be a mapping with "schedules".',
);

async function scheduleIssues(value: unknown, checker: InputChecker, tenant?: string): Promise<Issue[]> {
  const issues = requestIssues(scheduleRequestSchema, value);
  if (issues.length > 0) return issues;
  const schedule = value as ScheduleRequest;
  const { task } = schedule;
  if (schedule.tenant && task.tenant && schedule.tenant !== task.tenant)
    issues.push({ path: 'task.tenant', message: "must be the schedule's" });
  return [
    ...issues,
    ...timingIssues(schedule),
    ...tenantIssues(tenant, schedule.tenant),
    ...tenantIssues(tenant, task.tenant, 'task'),
    ...(await checker.issuesOf(task, 'task')),
  ];
}

export async function readSchedules(
  source: Source,
  checker: InputChecker,
  tenant?: string,
): Promise<Map<string, Entry<ScheduleRequest>>> {
  const whole = readYaml(source);
  assertNoFaults(source.name, faultsAt(whole, requestIssues(fileSchema, whole.value)));

  const schedules = new Map<string, Entry<ScheduleRequest>>();
  const faults: Fault[] = [];
  for (const [name, value] of Object.entries((whole.value as z.output<typeof fileSchema>).schedules)) {
    const entry = partOf(whole, `schedules.${name}`, value as ScheduleRequest);
    const nameIssues = requestIssues(nameSchema, name).map(({ message }) => ({ path: 'name', message }));
    const issues = [...nameIssues, ...(await scheduleIssues(value, checker, tenant))];
    for (const { line, message } of faultsAt(entry, issues))
      faults.push({ line, message: `${name}: ${message}` });
    schedules.set(name, entry);
  }
  assertNoFaults(source.name, faults);
  return schedules;
}
