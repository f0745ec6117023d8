// States that only a real node brings about. The others are tested on a cluster, in test/kubernetes.
import { diagnose } from './diagnosis.js';

const NOW = Date.parse('2030-01-01T00:00:00Z');
const manifest = { sandbox: {}, job: { kind: 'image', image: 'a:1' } };
const inState = (state, metadata = {}) => ({
  metadata,
  status: { containerStatuses: [{ name: 'agent', state }] },
});
const diagnosisOf = (pod, hasStarted = false) => diagnose({ job: {}, pod }, { manifest, hasStarted }, NOW);

test('a deleted pod has its grace period, and is then lost even if its node never reports', () => {
  const dying = (deletionTimestamp) => diagnosisOf(inState({ running: {} }, { deletionTimestamp }), true);
  expect(dying('2030-01-01T00:00:05Z')).toEqual({ isRunning: true });
  expect(dying('2029-12-31T23:59:59Z')).toEqual({
    outcome: { kind: 'lost', message: 'Its pod was deleted.' },
  });
});

test.each([
  [{ status: { phase: 'Failed', reason: 'OutOfcpu', message: 'Pod was rejected' } }, /Pod was rejected/],
  [inState({ terminated: { reason: 'ContainerStatusUnknown', exitCode: 137 } }), /pod is gone/],
])("a node's own fault is a loss: %#", (pod, message) => {
  expect(diagnosisOf(pod)).toEqual({ outcome: { kind: 'lost', message: expect.stringMatching(message) } });
});

test.each([
  [{ waiting: { reason: 'InvalidImageName', message: 'must be lowercase' } }, /must be lowercase/, false],
  [{ terminated: { reason: 'StartError', exitCode: 128, message: 'not found in $PATH' } }, /not found/, true],
])('a container that cannot start fails the launch: %#', (state, message, retryable) => {
  const error = { code: 'launch_failed', message: expect.stringMatching(message) };
  expect(diagnosisOf(inState(state))).toEqual({ outcome: { kind: 'failed', error, retryable } });
});

test('a sidecar that runs on does not hide the end of the agent', () => {
  const containerStatuses = [
    { name: 'proxy', state: { running: {} } },
    { name: 'agent', state: { terminated: { exitCode: 2 } } },
  ];
  const { outcome } = diagnosisOf({ status: { phase: 'Running', containerStatuses } }, true);
  expect(outcome.error.message).toBe('Its container exited with code 2 and gave no result.');
});
