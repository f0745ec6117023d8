import { useQuery } from '@tanstack/react-query';
import { ChevronLeft } from 'lucide-react';
import type { TimelineStep } from '#protocol';
import { asChatReply, asToolUse } from '#protocol/model-calls';
import type { ChatReply } from '#protocol/models';
import type { Step } from '#protocol/steps';
import {
  Badge,
  Button,
  Code,
  Facts,
  formatCost,
  formatCount,
  formatTime,
  Loaded,
} from '../../../ui/index.js';
import { ForkButton } from '../fork-button.js';
import { stepQuery, taskQuery } from '../queries.js';
import { Remedy } from '../remedy.js';
import { labelOfStep, STEP_TONES } from '../tree/labels.js';
import type { Span } from '../tree/spans.js';
import { timeOf } from './calls.js';
import { ModelRequests } from './model-requests.js';
import { ErrorText, Section, Value } from './section.js';

function Reply({ reply: { reasoning, text, toolCalls } }: { reply: ChatReply }) {
  return (
    <>
      {reasoning && <Value title="Reasoning" value={reasoning} />}
      {text && <Value title="Reply" value={text} />}
      {toolCalls.map((call, index) => (
        <Section key={index} title={`Calls ${call.name} with`}>
          <Code label={`the arguments of ${call.name}`} text={call.arguments} isJson />
        </Section>
      ))}
    </>
  );
}

/** A tool call stores only its result. What it was called with is in the reply that asked for it. */
function Arguments({ taskId, askedBy, index }: { taskId: string; askedBy: TimelineStep; index: number }) {
  const { data } = useQuery(stepQuery(taskId, askedBy.name, askedBy.finishedAt));
  const call = asChatReply(data?.output)?.toolCalls[index];
  return (
    call && (
      <Section title="Arguments">
        <Code label="the arguments" text={call.arguments} isJson />
      </Section>
    )
  );
}

function Result({ step: { name, output, error, paged, erased }, isCall }: { step: Step; isCall: boolean }) {
  if (erased) return <Section title="Result">It was erased with a subject's data.</Section>;
  if (error) return <ErrorText error={error} />;
  if (paged) return <Section title="Result">It is too large to show here. Each child has its own.</Section>;
  const reply = isCall && asChatReply(output);
  if (reply) return <Reply reply={reply} />;
  const { content, isError } = Object(output) as { content?: unknown; isError?: unknown };
  if (!asToolUse(name) || typeof content !== 'string') return <Value title="Result" value={output} />;
  return <Value title={isError ? 'The error that the model was told' : 'Result'} value={content} />;
}

function Recorded({ taskId, step }: { taskId: string; step: TimelineStep }) {
  const stored = useQuery(stepQuery(taskId, step.name, step.finishedAt));
  return (
    <Loaded query={stored}>{(stored) => <Result step={stored} isCall={step.call !== undefined} />}</Loaded>
  );
}

function Wait({ taskId }: { taskId: string }) {
  const { data: task } = useQuery(taskQuery(taskId));
  return task && <Remedy task={task} />;
}

interface StepInspectorProps {
  /** Of the step's task. */
  span: Span;
  step: TimelineStep;
  /** Whether the page already says why that task waits. */
  isExplained: boolean;
  onSelect: (key: string) => void;
}

export function StepInspector({ span, step, isExplained, onSelect }: StepInspectorProps) {
  const { task } = span;
  const { name, kind, state, attempt, call, startedAt, finishedAt } = step;
  const { icon: Icon, name: title } = labelOfStep(step);
  const use = asToolUse(name);
  const askedBy = use && task.steps.find((each) => each.name === use.askedBy && each.call);
  return (
    <>
      <div className="inspector-head">
        <Icon />
        <h2 className="truncate">{title}</h2>
        <Badge tone={STEP_TONES[state]}>{state.replace('_', ' ')}</Badge>
      </div>
      <div className="inspector-body">
        <div className="row">
          <Button icon={ChevronLeft} onClick={() => onSelect(task.id)}>
            Its task
          </Button>
          <ForkButton span={span} from={name} />
        </div>
        {!finishedAt && !isExplained && <Wait taskId={task.id} />}
        <Facts
          facts={{
            Kind: call ? 'model call' : use ? 'tool call' : kind,
            Step: title !== name && name,
            Model: call?.model,
            Tokens: call && `${formatCount(call.inputTokens)} in, ${formatCount(call.outputTokens)} out`,
            Cached: call?.cachedTokens ? `${formatCount(call.cachedTokens)} of those in` : undefined,
            Reasoning: call?.reasoningTokens
              ? `${formatCount(call.reasoningTokens)} of those out`
              : undefined,
            Cost: call && formatCost(call),
            Took: timeOf(step),
            Began: formatTime(startedAt),
            Attempt: attempt || 'kept by the fork',
          }}
        />
        {askedBy && <Arguments taskId={task.id} askedBy={askedBy} index={use.index} />}
        {finishedAt && <Recorded taskId={task.id} step={step} />}
        {(kind === 'step' || kind === 'model') && <ModelRequests taskId={task.id} step={name} />}
      </div>
    </>
  );
}
