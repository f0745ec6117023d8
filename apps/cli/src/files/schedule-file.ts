// Reads a file of schedules, and checks all of it. It changes nothing.
import { CronExpressionParser } from 'cron-parser';
import { z } from 'zod';
import type { ScheduleRequest } from '#client';
import { type Issue, messageOf, nameSchema, scheduleRequestSchema } from '#protocol';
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

/** The supervisor checks these too, but only as each is put, which would leave the file half applied. */
function timingIssues({ cron, timezone = 'UTC' }: ScheduleRequest): Issue[] {
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
  } catch {
    const message = `"${timezone}" is not a time zone. Give a name such as "Europe/Berlin".`;
    return [{ path: 'timezone', message }];
  }
  const line = cron?.trim();
  if (!line) return [];
  if (!line.startsWith('@') && ![5, 6].includes(line.split(/\s+/).length)) {
    const message = 'must have five fields (minute, hour, day, month, weekday), or six with seconds first';
    return [{ path: 'cron', message }];
  }
  try {
    CronExpressionParser.parse(line, { tz: timezone }).next();
    return [];
  } catch (error) {
    return [{ path: 'cron', message: `"${line}" is not a cron line that ever ticks: ${messageOf(error)}` }];
  }
}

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
