import './approvals.css';
import { useMutation } from '@tanstack/react-query';
import { Check, Pencil, Undo2, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'react-router';
import { ApiError } from '#client';
import type { Approval } from '#protocol/steps';
import { client, useCan } from '../../api/index.js';
import { isRecord, schemaLike, useValueForm, ValueForm, ViewChoice } from '../../forms/index.js';
import {
  Badge,
  Button,
  EDITABLE_CHARS,
  ErrorNotice,
  Facts,
  Json,
  shortId,
  Time,
  toast,
} from '../../ui/index.js';

const PLAIN_CHARS = 2000;

/** Plain names and values where that loses nothing, since whoever approves need not read JSON. */
function Proposal({ data, chars }: { data: unknown; chars: number }) {
  const entries = isRecord(data) && chars <= PLAIN_CHARS ? Object.entries(data) : [];
  const isFlat = entries.length > 0 && entries.every(([, value]) => typeof value !== 'object');
  if (!isFlat) return <Json label="the proposed data" value={data} />;
  const facts = entries.map(
    ([name, value]) =>
      [
        name,
        <span key={name} className="prose">
          {String(value)}
        </span>,
      ] as const,
  );
  return (
    <div className="approval-data">
      <Facts facts={Object.fromEntries(facts)} />
    </div>
  );
}

interface DecisionFormProps {
  approval: Approval;
  comment: string;
  onComment: (comment: string) => void;
  /** Set if the proposal has been edited. */
  edited?: { value: unknown; errors: ReadonlyMap<string, string> };
  children: ReactNode;
}

function DecisionForm({ approval, comment, onComment, edited, children }: DecisionFormProps) {
  const { mutate, isPending, isSuccess, error } = useMutation({
    mutationFn: (approved: boolean) =>
      client.decide(approval.id, {
        approved,
        comment: comment.trim() || undefined,
        data: approved ? edited?.value : undefined,
      }),
    onSuccess: (_, approved) => toast(`${approved ? 'Approved' : 'Rejected'} ${approval.name}`),
    // Somebody else was first. The card is about to go, and would take the message with it.
    onError: (error) => {
      if (error instanceof ApiError && error.code === 'conflict') toast(error.message, 'danger');
    },
  });
  // The card stays until the list has been read again.
  const isDecided = isPending || isSuccess;
  const isUnreadable = edited && (edited.errors.size > 0 || edited.value === undefined);
  return (
    <>
      <ErrorNotice error={error} />
      <div className="approval-decision">
        <input
          aria-label="Comment"
          placeholder="Comment (optional)"
          value={comment}
          onChange={(event) => onComment(event.target.value)}
        />
        {children}
        <Button look="danger" icon={X} disabled={isDecided} onClick={() => mutate(false)}>
          Reject
        </Button>
        <Button look="primary" icon={Check} disabled={isDecided || isUnreadable} onClick={() => mutate(true)}>
          Approve
        </Button>
      </div>
    </>
  );
}

function Editing({ children, ...decision }: DecisionFormProps) {
  const { data, schema } = decision.approval;
  const form = useValueForm('data', schema ?? schemaLike(data), data ?? undefined);
  return (
    <>
      <div>
        <ViewChoice form={form} />
      </div>
      <ValueForm form={form} />
      <DecisionForm {...decision} edited={form}>
        {children}
      </DecisionForm>
    </>
  );
}

export function ApprovalCard({ approval }: { approval: Approval }) {
  const { taskId, agent, name, summary, data, schema, createdAt, expiresAt } = approval;
  const [isEditing, setEditing] = useState(false);
  const [comment, setComment] = useState('');
  const decision = { approval, comment, onComment: setComment };
  const chars = useMemo(() => JSON.stringify(data).length, [data]);
  const mayApprove = useCan('approve');
  return (
    <article className="card approval" aria-label={name}>
      <div>
        <h2 className="prose">{summary || name}</h2>
        <div className="row muted small">
          <Link to={`/tasks/${taskId}`}>
            {agent} {shortId(taskId)}
          </Link>
          <span>
            · step {name} · asked <Time at={createdAt} />
          </span>
          {expiresAt && (
            <Badge tone="warning">
              expires <Time at={expiresAt} />
            </Badge>
          )}
        </div>
      </div>
      {isEditing && (
        <Editing {...decision}>
          <Button icon={Undo2} onClick={() => setEditing(false)}>
            Undo
          </Button>
        </Editing>
      )}
      {!isEditing && data !== null && <Proposal data={data} chars={chars} />}
      {!isEditing && mayApprove && (
        <DecisionForm {...decision}>
          {(data !== null || schema) && chars <= EDITABLE_CHARS && (
            <Button icon={Pencil} onClick={() => setEditing(true)}>
              Edit
            </Button>
          )}
        </DecisionForm>
      )}
    </article>
  );
}
