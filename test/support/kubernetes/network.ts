// Reads NetworkPolicies as Kubernetes defines them, since nothing here enforces them.
// An end of a connection is a pod, `{ namespace, labels }`, or an IPv4 address, `{ ip }`.
import { BlockList } from 'node:net';

function selects({ matchLabels = {}, matchExpressions = [] }, labels) {
  const holds = ({ key, operator, values }) => values.includes(labels[key]) === (operator === 'In');
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(holds)
  );
}

function isWithin(ip, cidr) {
  const [network, bits] = cidr.split('/');
  const list = new BlockList();
  list.addSubnet(network, Number(bits), network.includes(':') ? 'ipv6' : 'ipv4');
  return list.check(ip);
}

function isPeer({ ipBlock, namespaceSelector, podSelector = {} }, end, home) {
  if (ipBlock)
    return (
      end.ip && isWithin(end.ip, ipBlock.cidr) && !ipBlock.except?.some((cidr) => isWithin(end.ip, cidr))
    );
  if (end.ip) return false;
  const isInNamespace = namespaceSelector
    ? selects(namespaceSelector, { 'kubernetes.io/metadata.name': end.namespace })
    : end.namespace === home;
  return isInNamespace && selects(podSelector, end.labels);
}

/** `namespace` is that of the policies which name none. */
export function networkOf(policies, namespace) {
  function allows(type, own, other, port) {
    const binding = policies.filter(
      ({ metadata, spec }) =>
        (metadata.namespace ?? namespace) === own.namespace &&
        spec.policyTypes.includes(type) &&
        selects(spec.podSelector, own.labels),
    );
    if (binding.length === 0) return true;
    return binding
      .flatMap(({ spec }) => spec[type.toLowerCase()] ?? [])
      .filter(({ ports }) => !ports?.length || ports.some((each) => each.port === port))
      .map((rule) => rule.to ?? rule.from)
      .some((peers) => !peers?.length || peers.some((peer) => isPeer(peer, other, own.namespace)));
  }
  return (from, to, port) => allows('Egress', from, to, port) && allows('Ingress', to, from, port);
}
