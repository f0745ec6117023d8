import { History, Pencil, Plus, StickyNote } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import { boardChannel } from '#protocol/channel-names';
import type { BoardEntry } from '#protocol/channels';
import { client, useCan, usePages } from '../../api/index.js';
import {
  Card,
  type Column,
  DeleteButton,
  DialogButton,
  Empty,
  Field,
  JsonInput,
  JsonLine,
  Loaded,
  More,
  Page,
  parseJson,
  Table,
  textOf,
  Time,
  toast,
} from '../../ui/index.js';

/** It writes only over the version that was opened, so that it cannot undo what an agent wrote meanwhile. */
async function save(form: FormData): Promise<void> {
  const key = textOf(form, 'key');
  const ifVersion = Number(textOf(form, 'version')) || null;
  await client.board.put(key, parseJson(textOf(form, 'value'), 'The value'), { ifVersion });
  toast(`Saved ${key}`);
}

function Fields({ entry }: { entry?: BoardEntry }) {
  const [opened] = useState(entry);
  return (
    <>
      <input type="hidden" name="version" value={opened?.version ?? ''} />
      {opened ? (
        <input type="hidden" name="key" value={opened.key} />
      ) : (
        <Field label="Key">
          <input name="key" required placeholder="plan.current" />
        </Field>
      )}
      <Field label="Value" hint="Any JSON">
        <JsonInput
          name="value"
          required
          rows={10}
          defaultValue={JSON.stringify(opened ? opened.value : {}, null, 2)}
        />
      </Field>
    </>
  );
}

function Actions({ entry }: { entry: BoardEntry }) {
  const { key } = entry;
  const mayWrite = useCan('submit');
  return (
    <>
      <Link
        className="button"
        data-look="quiet"
        data-icon-only
        to={`/channels/${encodeURIComponent(boardChannel(key))}`}
        aria-label={`Changes to ${key}`}
        title="Changes"
      >
        <History />
      </Link>
      {mayWrite && (
        <DialogButton
          button={{ look: 'quiet', icon: Pencil, 'aria-label': `Edit ${key}` }}
          title={`Edit ${key}`}
          verb="Save"
          action={save}
        >
          <Fields entry={entry} />
        </DialogButton>
      )}
      {mayWrite && (
        <DeleteButton name={key} action={() => client.board.delete(key)}>
          Agents that read it will find no value.
        </DeleteButton>
      )}
    </>
  );
}

const COLUMNS: Column<BoardEntry>[] = [
  { title: 'Key', width: '20%', cell: ({ key }) => <strong>{key}</strong> },
  { title: 'Value', width: '45%', cell: ({ key, value }) => <JsonLine label={key} value={value} /> },
  { title: 'Version', kind: 'number', cell: ({ version }) => version },
  { title: 'Written by', cell: ({ from }) => from },
  { title: 'Changed', cell: ({ updatedAt }) => <Time at={updatedAt} /> },
  { title: 'Actions', kind: 'actions', cell: (entry) => <Actions entry={entry} /> },
];

export default function BoardPage() {
  const entries = usePages(['board'], (page) => client.board.list({ ...page, limit: 50 }));
  const add = (
    <DialogButton
      button={{ look: 'primary', icon: Plus, children: 'New entry' }}
      title="New entry"
      verb="Save"
      action={save}
    >
      <Fields />
    </DialogButton>
  );
  const empty = (
    <Empty icon={StickyNote} title="The board is empty">
      <p>
        Agents write to it with <code>ctx.board.update</code>, and never lose each other’s changes.
      </p>
    </Empty>
  );
  return (
    <Page
      title="Board"
      description="The values that this tenant’s agents share."
      actions={useCan('submit') && add}
    >
      <Card flush>
        <Loaded query={entries} empty={empty}>
          {(rows) => <Table label="Board" columns={COLUMNS} rows={rows} keyOf={({ key }) => key} />}
        </Loaded>
        <More query={entries} />
      </Card>
    </Page>
  );
}
