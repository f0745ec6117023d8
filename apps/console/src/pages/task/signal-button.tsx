import { BellRing } from 'lucide-react';
import { client, useCan } from '../../api/index.js';
import { DialogButton, Field, JsonInput, parseJson, textOf, toast } from '../../ui/index.js';

/** `name` is that of the signal that the task waits for, if it does. */
export function SignalButton({ taskId, name }: { taskId: string; name?: string }) {
  async function send(form: FormData) {
    const signal = name ?? textOf(form, 'name');
    await client.signal(taskId, signal, parseJson(textOf(form, 'value') || 'null', 'The value'));
    toast(`Sent ${signal}`);
  }
  if (!useCan('submit')) return null;
  return (
    <DialogButton
      button={{ icon: BellRing, children: name === undefined ? 'Signal' : 'Send the signal' }}
      title={name === undefined ? 'Send a signal' : `Send the signal ${name}`}
      verb="Send"
      action={send}
    >
      {name === undefined && (
        <Field label="Name" hint="It is kept until the task waits for it">
          <input name="name" required autoCapitalize="off" />
        </Field>
      )}
      <Field label="Value" hint="Any JSON" optional>
        <JsonInput name="value" rows={4} />
      </Field>
    </DialogButton>
  );
}
