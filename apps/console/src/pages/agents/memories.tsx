import { useQuery } from '@tanstack/react-query';
import { Brain, SearchX } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { Memory } from '#protocol/memories';
import { shorten } from '#util/text';
import { client, useCan, usePages } from '../../api/index.js';
import {
  Badge,
  Button,
  Card,
  type Column,
  DeleteButton,
  Empty,
  Loaded,
  More,
  plural,
  SearchBox,
  Table,
  Time,
  toast,
  useParam,
} from '../../ui/index.js';

const SEARCH_LIMIT = 50;

function Forget({ memory: { agent, id, content } }: { memory: Memory }) {
  async function forget() {
    toast(`Forgot ${plural(await client.memories.forget(agent, { id }), 'memory', 'memories')}`);
  }
  if (!useCan('submit')) return null;
  return (
    <DeleteButton verb="Forget" name={`“${shorten(content, 60)}”`} action={forget}>
      The summaries and facts that were made from it are forgotten too. This cannot be undone.
    </DeleteButton>
  );
}

const COLUMNS: Column<Memory>[] = [
  {
    title: 'Memory',
    width: '55%',
    cell: ({ content, source }) => (
      <>
        <p className="prose">{content}</p>
        {source && <span className="muted small">{source}</span>}
      </>
    ),
  },
  { title: 'Kind', cell: ({ kind }) => <Badge>{kind}</Badge> },
  { title: 'Subject', cell: ({ subject }) => subject },
  { title: 'Importance', kind: 'number', cell: ({ importance }) => importance.toFixed(2) },
  {
    title: 'Stored',
    cell: ({ createdAt, taskId }) =>
      taskId ? (
        <Link to={`/tasks/${taskId}`}>
          <Time at={createdAt} />
        </Link>
      ) : (
        <Time at={createdAt} />
      ),
  },
  { title: 'Actions', kind: 'actions', cell: (memory) => <Forget memory={memory} /> },
];

const table = (memories: Memory[]) => (
  <Table label="Memories" columns={COLUMNS} rows={memories} keyOf={({ id }) => id} />
);

function Newest({ agent }: { agent: string }) {
  const memories = usePages(['memories', agent], (page) =>
    client.memories.list(agent, { ...page, limit: 50 }),
  );
  const empty = (
    <Empty icon={Brain} title="Nothing is remembered yet">
      <p>
        An agent stores a memory with <code>ctx.memory.remember</code>, and <code>godmode memory</code> loads
        documents.
      </p>
    </Empty>
  );
  return (
    <>
      <Loaded query={memories} empty={empty}>
        {table}
      </Loaded>
      <More query={memories} />
    </>
  );
}

function Found({ agent, query }: { agent: string; query: string }) {
  const found = useQuery({
    queryKey: ['memories', agent, query],
    // Looking must not change what the agent will recall.
    queryFn: () =>
      client.memories.search(agent, { query, limit: SEARCH_LIMIT, refresh: false, knowledge: false }),
    refetchOnWindowFocus: false,
  });
  return (
    <Loaded query={found} empty={<Empty icon={SearchX} title="No memory matches" />}>
      {table}
    </Loaded>
  );
}

export function Memories({ agent }: { agent: string }) {
  const [query, setQuery] = useParam('query');
  const [typed, setTyped] = useState(query);
  function type(text: string) {
    setTyped(text);
    if (text === '') setQuery('');
  }
  return (
    <>
      {/* Not at each key, since a search may be a paid call to an embedding model. */}
      <form
        className="row"
        role="search"
        onSubmit={(event) => {
          event.preventDefault();
          setQuery(typed.trim());
        }}
      >
        <SearchBox label="Search memories" value={typed} onChange={type} />
        <Button type="submit">Search</Button>
      </form>
      <Card flush>{query ? <Found agent={agent} query={query} /> : <Newest agent={agent} />}</Card>
    </>
  );
}
