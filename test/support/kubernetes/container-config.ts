// What a container is started with: its volumes as folders, and its command and environment moved to loopback.
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** Why a container cannot start yet, as a kubelet would put it in the container's status. */
export class Holdup extends Error {
  constructor(
    public reason,
    message,
  ) {
    super(message);
  }
}

const ACCOUNT_MOUNT = '/var/run/secrets/kubernetes.io/serviceaccount';

async function readData({ api }, pod, kind, { name, optional }, reason = 'CreateContainerConfigError') {
  const found = await api.find(`/api/v1/namespaces/${pod.metadata.namespace}/${kind}s/${name}`);
  if (!found && !optional) throw new Holdup(reason, `${kind} "${name}" not found`);
  const decode = (value) => (kind === 'secret' ? Buffer.from(value, 'base64').toString() : value);
  return Object.fromEntries(Object.entries(found?.data ?? {}).map(([key, value]) => [key, decode(value)]));
}

function fieldOf(pod, fieldPath) {
  if (/^status\.(pod|host)IP$/.test(fieldPath)) return '127.0.0.1';
  const [, path, key] = /^([^[]+)(?:\['(.+)'\])?$/.exec(fieldPath);
  const value = path.split('.').reduce((object, field) => object?.[field], pod);
  return (key ? value?.[key] : value) ?? '';
}

async function valueFrom(node, pod, { secretKeyRef, configMapKeyRef, fieldRef }) {
  if (fieldRef) return fieldOf(pod, fieldRef.fieldPath);
  const reference = secretKeyRef ?? configMapKeyRef;
  const data = await readData(node, pod, secretKeyRef ? 'secret' : 'configmap', reference);
  if (reference.key in data || reference.optional) return data[reference.key];
  throw new Holdup('CreateContainerConfigError', `couldn't find key ${reference.key} in ${reference.name}`);
}

/** `$(NAME)` is replaced if it is set, and `$$` is one dollar sign. */
function expand(text, env) {
  return text.replace(/\$\$|\$\(([^)]+)\)/g, (whole, name) => (name ? (env[name] ?? whole) : '$'));
}

async function environmentOf(node, pod, container) {
  const env = pod.spec.enableServiceLinks ? await node.services.links(pod.metadata.namespace) : {};
  for (const { secretRef, configMapRef, prefix = '' } of container.envFrom ?? []) {
    const data = await readData(node, pod, secretRef ? 'secret' : 'configmap', secretRef ?? configMapRef);
    for (const [name, value] of Object.entries(data)) env[prefix + name] = value;
  }
  for (const entry of container.env ?? []) {
    const value = entry.valueFrom
      ? await valueFrom(node, pod, entry.valueFrom)
      : expand(entry.value ?? '', env);
    if (value !== undefined) env[entry.name] = value;
  }
  return env;
}

async function folderOf(node, pod, { name, secret, configMap, persistentVolumeClaim }) {
  const folder = persistentVolumeClaim
    ? join(node.folder, `${pod.metadata.namespace}.${persistentVolumeClaim.claimName}`)
    : join(node.folder, pod.metadata.uid, name);
  mkdirSync(folder, { recursive: true });
  chmodSync(folder, 0o777);
  const source = configMap ?? (secret && { ...secret, name: secret.secretName });
  if (source) {
    const data = await readData(node, pod, secret ? 'secret' : 'configmap', source, 'ContainerCreating');
    const items = source.items ?? Object.keys(data).map((key) => ({ key, path: key }));
    for (const { key, path } of items) writeFileSync(join(folder, path), data[key]);
  }
  return folder;
}

async function mountsOf(node, pod, container) {
  const mounts = new Map();
  for (const { name, mountPath, subPath = '' } of container.volumeMounts ?? []) {
    const volume = pod.spec.volumes.find((each) => each.name === name);
    mounts.set(mountPath, join(await folderOf(node, pod, volume), subPath));
  }
  return mounts;
}

/** `ports` maps each port that the pod declares to the one that it has on this machine. */
export async function configure(node, pod, container, image, ports) {
  const mounts = await mountsOf(node, pod, container);
  const declared = await environmentOf(node, pod, container);
  const resolve = await node.services.resolver(pod.metadata.namespace);
  const home = await folderOf(node, pod, { name: `.${container.name}` });
  const messagePath = join(home, 'termination-log');

  function localise(value) {
    if (value === '0.0.0.0' || value === '::') return '127.0.0.1';
    if (value === container.terminationMessagePath) return messagePath;
    if (ports.has(value)) return String(ports.get(value));
    for (const [mountPath, folder] of mounts) {
      // A path below /tmp is left alone, since it may be one of the test's own files.
      const isBelow = mountPath !== '/tmp' && value.startsWith(`${mountPath}/`);
      if (value === mountPath || isBelow) return folder + value.slice(mountPath.length);
    }
    return resolve(value);
  }

  const env = { PATH: process.env.PATH, HOSTNAME: pod.metadata.name, HOME: home, ...image.env };
  env.TMPDIR = mounts.get('/tmp') ?? home;
  for (const [name, value] of Object.entries(declared)) env[name] = localise(value);
  if (mounts.has(ACCOUNT_MOUNT)) {
    env.KUBECONFIG = await node.kubeconfigFor(pod.metadata.namespace, pod.spec.serviceAccountName);
  }

  const words = (list) => list?.map((word) => localise(expand(word, declared)));
  const args = words(container.args) ?? (container.command ? [] : (image.cmd ?? []));
  return {
    command: [...(words(container.command) ?? image.entrypoint ?? []), ...args],
    options: { env, cwd: image.folder ?? home, uid: image.uid, gid: image.uid },
    messagePath,
  };
}
