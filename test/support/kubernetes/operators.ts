// Definitions of KEDA's and the Prometheus operator's resources, cut down to the fields that the chart uses.
// The API server refuses any other field. Nothing acts on them.
import { until } from '../process.mjs';

const string = { type: 'string' };
const integer = { type: 'integer' };
const strings = { type: 'object', additionalProperties: string };
const object = (properties) => ({ type: 'object', properties });
const listOf = (properties) => ({ type: 'array', items: object(properties) });

const SPECS = {
  'keda.sh/v1alpha1/ScaledObject': {
    scaleTargetRef: object({ name: string }),
    minReplicaCount: integer,
    maxReplicaCount: integer,
    pollingInterval: integer,
    cooldownPeriod: integer,
    fallback: object({ failureThreshold: integer, replicas: integer, behavior: string }),
    triggers: listOf({
      type: string,
      metadata: strings,
      authenticationRef: object({ name: string, kind: string }),
    }),
  },
  'monitoring.coreos.com/v1/ServiceMonitor': {
    selector: object({ matchLabels: strings }),
    endpoints: listOf({
      port: string,
      path: string,
      interval: string,
      scheme: string,
      tlsConfig: object({
        serverName: string,
        ca: object({ secret: object({ name: string, key: string }) }),
      }),
      authorization: object({ type: string, credentials: object({ name: string, key: string }) }),
    }),
  },
  'monitoring.coreos.com/v1/PrometheusRule': {
    groups: listOf({
      name: string,
      rules: listOf({ alert: string, expr: string, for: string, labels: strings, annotations: strings }),
    }),
  },
};

export async function defineOperatorResources({ api }) {
  for (const [path, spec] of Object.entries(SPECS)) {
    const [group, version, kind] = path.split('/');
    const plural = `${kind.toLowerCase()}s`;
    const schema = { openAPIV3Schema: object({ spec: object(spec) }) };
    await api.post('/apis/apiextensions.k8s.io/v1/customresourcedefinitions', {
      metadata: { name: `${plural}.${group}` },
      spec: {
        group,
        scope: 'Namespaced',
        names: { kind, plural },
        versions: [{ name: version, served: true, storage: true, schema }],
      },
    });
    await until(() => api.get(`/apis/${group}/${version}/${plural}`));
  }
}
