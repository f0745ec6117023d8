import { Radio } from 'lucide-react';
import { useParams } from 'react-router';
import { isReserved } from '#protocol/channel-names';
import type { ChannelMessage } from '#protocol/channels';
import type { Page as Items } from '#protocol/values';
import { client, usePages } from '../../api/index.js';
import { Card, type Column, Empty, JsonLine, Loaded, More, Page, Table, Time } from '../../ui/index.js';
import { PublishDialog } from './publish-dialog.js';

/** So many of the largest messages fit into one of the API's pages. */
const PAGE_MESSAGES = 50;

/** The API lists oldest first, but numbers the messages, so the page that ends at `cursor` can be asked for. */
async function newestFirst(channel: string, cursor?: string): Promise<Items<ChannelMessage>> {
  const last = cursor === undefined ? (await client.channels.get(channel)).seq : Number(cursor);
  const after = Math.max(last - PAGE_MESSAGES, 0);
  const page = await client.channels.history(channel, { cursor: String(after), limit: PAGE_MESSAGES });
  const items = page.items.filter(({ seq }) => seq <= last).reverse();
  return { items, next: after > 0 ? String(after) : null };
}

const COLUMNS: Column<ChannelMessage>[] = [
  { title: 'From', width: '18%', cell: ({ from }) => <strong>{from}</strong> },
  { title: 'Data', cell: ({ seq, data }) => <JsonLine label={`message ${seq}`} value={data} /> },
  { title: 'Number', width: '80px', kind: 'number', cell: ({ seq }) => seq },
  { title: 'Sent', width: '100px', cell: ({ createdAt }) => <Time at={createdAt} /> },
];

export default function ChannelPage() {
  const { name = '' } = useParams();
  const messages = usePages(['channels', name], ({ cursor }) => newestFirst(name, cursor));
  return (
    <Page
      title={name}
      back={{ to: '/channels', label: 'Channels' }}
      description="Its messages, newest first."
      actions={!isReserved(name) && <PublishDialog channel={name} />}
    >
      <Card flush>
        <Loaded query={messages} empty={<Empty icon={Radio} title="No messages" />}>
          {(rows) => <Table label="Messages" columns={COLUMNS} rows={rows} keyOf={({ id }) => id} />}
        </Loaded>
        <More query={messages} label="Show older" />
      </Card>
    </Page>
  );
}
