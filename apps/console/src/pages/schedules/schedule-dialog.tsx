import { Pencil, Plus } from 'lucide-react';
import { useState } from 'react';
import type { Schedule, ScheduleRequest } from '#protocol/schedules';
import type { TaskRequest } from '#protocol/tasks';
import { assertFree, client } from '../../api/index.js';
import { DialogButton, Field, formatInterval, JsonInput, parseJson, textOf, toast } from '../../ui/index.js';
import { describeCron } from './cron.js';

const isInterval = (when: string) => /^[\d.]+ *[a-z]+$/i.test(when);

function requestOf(form: FormData): ScheduleRequest {
  const when = textOf(form, 'when');
  return {
    ...(isInterval(when) ? { every: when } : { cron: when }),
    timezone: textOf(form, 'timezone'),
    task: parseJson(textOf(form, 'task'), 'The task') as TaskRequest,
    overlap: textOf(form, 'overlap') as Schedule['overlap'],
    catchUp: textOf(form, 'catchUp') as Schedule['catchUp'],
  };
}

function Fields({ schedule }: { schedule?: Schedule }) {
  const [when, setWhen] = useState(schedule?.every ? formatInterval(schedule.every) : (schedule?.cron ?? ''));
  const reading = isInterval(when.trim()) ? `Every ${when}` : describeCron(when);
  return (
    <>
      {!schedule && (
        <Field label="Name">
          <input name="name" required />
        </Field>
      )}
      <div className="fields">
        <Field label="When" hint={reading ?? 'A cron line, or an interval such as 15m'}>
          <input
            name="when"
            required
            placeholder="0 9 * * 1-5"
            value={when}
            onChange={(event) => setWhen(event.target.value)}
          />
        </Field>
        <Field label="Time zone">
          <input
            name="timezone"
            required
            defaultValue={schedule?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone}
          />
        </Field>
      </div>
      <Field label="Task" hint="What POST /v1/tasks takes">
        <JsonInput
          name="task"
          required
          defaultValue={JSON.stringify(schedule?.task ?? { agent: '', input: {} }, null, 2)}
        />
      </Field>
      <div className="fields">
        <Field label="If the last still runs">
          <select name="overlap" defaultValue={schedule?.overlap}>
            <option value="allow">Run beside it</option>
            <option value="queue">Wait for it</option>
            <option value="skip">Skip this run</option>
          </select>
        </Field>
        <Field label="Missed runs">
          <select name="catchUp" defaultValue={schedule?.catchUp}>
            <option value="one">Make up one</option>
            <option value="all">Make up all</option>
            <option value="none">Drop them</option>
          </select>
        </Field>
      </div>
    </>
  );
}

/** Edits `schedule`, or with none makes a new one. */
export function ScheduleDialog({ schedule }: { schedule?: Schedule }) {
  async function save(form: FormData) {
    const name = schedule?.name ?? textOf(form, 'name');
    if (!schedule) await assertFree(name, (page) => client.schedules(page));
    await client.putSchedule(name, requestOf(form));
    toast(`Saved ${name}`);
  }
  const title = schedule ? `Edit ${schedule.name}` : 'New schedule';
  return (
    <DialogButton
      title={title}
      verb="Save"
      action={save}
      button={
        schedule
          ? { look: 'quiet', icon: Pencil, 'aria-label': title }
          : { look: 'primary', icon: Plus, children: title }
      }
    >
      <Fields schedule={schedule} />
    </DialogButton>
  );
}
