import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const attributesOf = ({ attributes }) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** Receives spans as OTLP over HTTP, in its JSON encoding. */
export async function startCollector() {
  const spans = [];
  const server = createServer(async (request, response) => {
    for (const { resource, scopeSpans } of (await json(request)).resourceSpans) {
      const service = attributesOf(resource)['service.name'];
      for (const span of scopeSpans.flatMap((scope) => scope.spans)) {
        spans.push({ ...span, service, attributes: attributesOf(span) });
      }
    }
    response.setHeader('content-type', 'application/json').end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  /** Each span of a trace as the names from `parent` down to it, so that one which is not connected is missing. */
  function pathsIn(traceId, parent = undefined, above = '') {
    const children = spans.filter((span) => span.traceId === traceId && span.parentSpanId === parent);
    return children.flatMap(({ name, spanId }) => [
      above + name,
      ...pathsIn(traceId, spanId, `${above}${name} > `),
    ]);
  }

  return {
    spans,
    pathsIn,
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '50',
    },
    stop: () => server.close().closeAllConnections(),
  };
}
