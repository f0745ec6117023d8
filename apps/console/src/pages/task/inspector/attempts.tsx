import { useQuery } from '@tanstack/react-query';
import type { Attempt } from '#protocol/tasks';
import { formatDuration, formatMegabytes } from '#util/text';
import { Badge, Loaded, Time, type Tone } from '../../../ui/index.js';
import { attemptsQuery } from '../queries.js';
import { ErrorText } from './section.js';

const TONES: Record<NonNullable<Attempt['outcome']>, Tone> = {
  succeeded: 'success',
  parked: 'warning',
  diverged: 'danger',
  failed: 'danger',
  lost: 'danger',
  cancelled: 'neutral',
  released: 'neutral',
};

function factsOf({ workerName, mode, version, cpuMs, memoryBytes }: Attempt): string {
  const used = [
    cpuMs !== null && `${formatDuration(cpuMs)} of CPU`,
    memoryBytes !== null && formatMegabytes(memoryBytes),
  ];
  return [`On ${workerName}`, mode, `version ${version}`, ...used].filter(Boolean).join(' · ');
}

function Item({ attempt }: { attempt: Attempt }) {
  const { outcome, startedAt, finishedAt, error } = attempt;
  return (
    <li>
      <div className="row">
        <strong>Attempt {attempt.attempt}</strong>
        <Badge tone={outcome ? TONES[outcome] : 'info'}>{outcome ?? 'running'}</Badge>
        <span className="muted small">
          <Time at={startedAt} />
          {finishedAt && `, for ${formatDuration(Date.parse(finishedAt) - Date.parse(startedAt))}`}
        </span>
      </div>
      <p className="muted small">{factsOf(attempt)}</p>
      {error && <ErrorText error={error} />}
    </li>
  );
}

export function Attempts({ taskId }: { taskId: string }) {
  return (
    <Loaded query={useQuery(attemptsQuery(taskId))} empty={<p className="muted">No worker has begun it.</p>}>
      {(attempts) => (
        <ol className="attempts">
          {attempts.toReversed().map((attempt) => (
            <Item key={attempt.attempt} attempt={attempt} />
          ))}
        </ol>
      )}
    </Loaded>
  );
}
