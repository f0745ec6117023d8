import { useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { SubmitEvent } from 'react';
import { useSearchParams } from 'react-router';
import type { TaskFilter } from '#client';
import { TASK_STATES, type TaskState } from '#protocol/states';
import { agentsQuery } from '../../api/index.js';
import { Button, Checkbox, shortId, STATE_LOOKS, textOf } from '../../ui/index.js';
import { conditionsOf, FILTER_PARAMS, LABEL_PATTERN, statesOf } from './filter.js';

function StateToggle({ state, isOn, onClick }: { state: TaskState; isOn: boolean; onClick: () => void }) {
  const { tone, icon: Icon } = STATE_LOOKS[state];
  return (
    <button type="button" className="chip" data-tone={tone} aria-pressed={isOn} onClick={onClick}>
      <Icon /> {state}
    </button>
  );
}

function Condition({ text, onRemove }: { text: string; onRemove: () => void }) {
  return (
    <button
      type="button"
      className="chip"
      data-tone="accent"
      data-on
      aria-label={`Remove ${text}`}
      onClick={onRemove}
    >
      <span className="truncate">{text}</span> <X />
    </button>
  );
}

export function FilterBar({ filter }: { filter: TaskFilter }) {
  const [params, setParams] = useSearchParams();
  const { data: agents = [] } = useQuery({ ...agentsQuery, refetchInterval: false });
  const { agent = '', rootId, parentId, roots, version, diverged } = filter;
  const names = new Set([...agents.map(({ name }) => name), agent].filter(Boolean));
  const [states, labels] = [statesOf(filter), params.getAll('label')];

  function change(values: Record<string, string[]>) {
    const next = new URLSearchParams(params);
    for (const [name, list] of Object.entries(values)) {
      next.delete(name);
      for (const value of new Set(list)) if (value) next.append(name, value);
    }
    setParams(next, { replace: true });
  }
  function toggle(state: TaskState) {
    change({ state: states.includes(state) ? states.filter((each) => each !== state) : [...states, state] });
  }
  function addLabel(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    change({ label: [...labels, textOf(new FormData(event.currentTarget), 'label')] });
    event.currentTarget.reset();
  }

  return (
    <search className="task-filters" aria-label="Filters">
      <div className="row" role="group" aria-label="States">
        {TASK_STATES.map((state) => (
          <StateToggle
            key={state}
            state={state}
            isOn={states.includes(state)}
            onClick={() => toggle(state)}
          />
        ))}
      </div>
      <div className="row">
        <select
          aria-label="Agent"
          value={agent}
          onChange={(event) => change({ agent: [event.target.value] })}
        >
          <option value="">Every agent</option>
          {[...names].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <form onSubmit={addLabel}>
          <input
            name="label"
            aria-label="Add a label"
            placeholder="label=value"
            title="NAME=VALUE"
            pattern={LABEL_PATTERN}
            autoCapitalize="off"
          />
        </form>
        <Checkbox checked={roots} onChange={() => change({ roots: roots ? [] : ['true'] })}>
          Roots only
        </Checkbox>
        {labels.map((label) => (
          <Condition
            key={label}
            text={label}
            onRemove={() => change({ label: labels.filter((each) => each !== label) })}
          />
        ))}
        {rootId && <Condition text={`tree ${shortId(rootId)}`} onRemove={() => change({ rootId: [] })} />}
        {parentId && (
          <Condition text={`parent ${shortId(parentId)}`} onRemove={() => change({ parentId: [] })} />
        )}
        {version !== undefined && (
          <Condition text={`version ${version}`} onRemove={() => change({ version: [] })} />
        )}
        {diverged && <Condition text="diverged" onRemove={() => change({ diverged: [] })} />}
        {conditionsOf(filter).length > 0 && (
          <Button
            look="quiet"
            onClick={() => change(Object.fromEntries(FILTER_PARAMS.map((name) => [name, []])))}
          >
            Clear
          </Button>
        )}
      </div>
    </search>
  );
}
