import { once } from 'node:events';
import { createServer } from 'node:http';
import { createClient } from 'godmode/client';

test('a call that is answered with 408 is sent again', async () => {
  const statuses = [408, 200];
  const server = createServer((_, response) => response.writeHead(statuses.shift()).end('{"id":"t1"}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    const client = createClient({ url: `http://127.0.0.1:${server.address().port}`, key: 'key' });
    expect([await client.get('t1'), statuses]).toEqual([{ id: 't1' }, []]);
  } finally {
    server.close().closeAllConnections();
  }
});
