import { useMutation } from '@tanstack/react-query';
import { Play, Radio } from 'lucide-react';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { ApiError } from '#client';
import type { Agent } from '#protocol/agents';
import type { TaskRequest } from '#protocol/tasks';
import { client, tenant, useCan } from '../../api/index.js';
import { listOf, useValueForm, ValueForm, ViewChoice } from '../../forms/index.js';
import { Button, Card, Code, Empty, ErrorNotice, Field } from '../../ui/index.js';
import { curlLine } from './commands.js';

const OPTIONS = [
  { name: 'thread', label: 'Thread', hint: 'One task at a time, in order' },
  { name: 'subject', label: 'Subject', hint: 'Whom it is about' },
  { name: 'timeout', label: 'Timeout', hint: 'Of one attempt, such as 5m' },
  { name: 'priority', label: 'Priority', hint: '-10 to 10, higher first', type: 'number' },
  { name: 'usd', label: 'Budget in dollars', hint: 'For all its model calls', type: 'number', step: 'any' },
  { name: 'tokens', label: 'Budget in tokens', hint: 'Input and output', type: 'number' },
] as const;

type Options = Partial<Record<(typeof OPTIONS)[number]['name'], string>>;

const numberOf = (text?: string) => (text ? Number(text) : undefined);

function requestOf(agent: string, input: unknown, options: Options): TaskRequest {
  const { thread, subject, timeout, priority, usd, tokens } = options;
  return {
    agent,
    input,
    tenant,
    thread: thread || undefined,
    subject: subject || undefined,
    timeout: timeout || undefined,
    priority: numberOf(priority),
    budget: usd || tokens ? { usd: numberOf(usd), tokens: numberOf(tokens) } : undefined,
  };
}

function OptionFields({ options, onChange }: { options: Options; onChange: (options: Options) => void }) {
  return (
    <details>
      <summary className="muted">Options</summary>
      <div className="fields">
        {OPTIONS.map(({ name, label, hint, ...input }) => (
          <Field key={name} label={label} hint={hint}>
            <input
              {...input}
              value={options[name] ?? ''}
              onChange={(event) => onChange({ ...options, [name]: event.target.value })}
            />
          </Field>
        ))}
      </div>
    </details>
  );
}

export function RunForm({ agent }: { agent: Agent }) {
  const schema = agent.input ?? {};
  const form = useValueForm(
    'input',
    schema,
    listOf(schema.examples)[0] ?? schema.default ?? (agent.input ? undefined : {}),
  );
  const [options, setOptions] = useState<Options>({});
  const request = requestOf(agent.name, form.value, options);
  const navigate = useNavigate();
  const mayRun = useCan('submit');
  const run = useMutation({
    mutationFn: () => client.submit(request),
    onSuccess: (task) => navigate(`/tasks/${task.id}`),
  });

  if (!agent.handlers.run) {
    return (
      <Card>
        <Empty icon={Radio} title="This agent only listens">
          <p>It takes no tasks of its own. Publish on {agent.handlers.on.join(' or ')} to reach it.</p>
        </Empty>
      </Card>
    );
  }
  return (
    <div className="columns">
      <Card title="New task" actions={<ViewChoice form={form} />}>
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault();
            run.mutate();
          }}
        >
          <ValueForm form={form} issues={run.error instanceof ApiError ? run.error.issues : []} />
          <OptionFields options={options} onChange={setOptions} />
          <ErrorNotice error={run.error} />
          <div className="row">
            <Button
              type="submit"
              look="primary"
              icon={Play}
              busy={run.isPending}
              disabled={!mayRun || form.errors.size > 0}
            >
              Run
            </Button>
            {!mayRun && <span className="muted">Your key lacks the scope “submit”.</span>}
          </div>
        </form>
      </Card>
      <div className="sticky">
        <Card title="The same from a shell">
          <Code label="the curl line" text={curlLine(location.origin, request)} />
        </Card>
      </div>
    </div>
  );
}
