import { Send } from 'lucide-react';
import { client, useCan } from '../../api/index.js';
import { DialogButton, Field, JsonInput, parseJson, textOf, toast } from '../../ui/index.js';

/** Asks for the channel unless it is given. */
export function PublishDialog({ channel }: { channel?: string }) {
  async function publish(form: FormData) {
    const name = channel ?? textOf(form, 'channel');
    await client.channels.publish(name, parseJson(textOf(form, 'data'), 'The data'));
    toast(`Published on ${name}`);
  }
  if (!useCan('submit')) return null;
  return (
    <DialogButton
      button={{ look: 'primary', icon: Send, children: 'Publish' }}
      title={channel ? `Publish on ${channel}` : 'Publish a message'}
      verb="Publish"
      action={publish}
    >
      {!channel && (
        <Field label="Channel">
          <input name="channel" required placeholder="team.sales" />
        </Field>
      )}
      <Field label="Data" hint="Any JSON. Each subscriber gets it as a task.">
        <JsonInput name="data" required defaultValue="{}" />
      </Field>
    </DialogButton>
  );
}
