import { once } from 'node:events';
import { createServer } from 'node:https';

/** The one route of a kubelet that is needed: the API server passes `pods/log` on to it. */
export async function serveLogs(certificate, podsIn) {
  const server = createServer(certificate, (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'https://kubelet');
    const [, route, namespace, name, container] = pathname.split('/');
    const pod = podsIn(namespace).find((each) => each.name === name);
    const { process } = pod?.containers.get(container) ?? {};
    if (route !== 'containerLogs' || !process) return response.writeHead(404).end();
    const lines = (process.stdout + process.stderr).split(/(?<=\n)/);
    response.end(lines.slice(-Number(searchParams.get('tailLines'))).join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}
