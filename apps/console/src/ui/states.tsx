import './states.css';
import { CircleAlert, Info, Lock, type LucideIcon, SearchX, TriangleAlert, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError } from '#client';
import { isOutage, isRefusal, token } from '../api/index.js';
import type { Tone } from './badge.js';
import { Button } from './button.js';

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading" aria-busy>
      <span />
      <span />
      <span />
    </div>
  );
}

function lookOf(error: Error): { icon: LucideIcon; title: string } {
  const code = error instanceof ApiError ? error.code : undefined;
  if (code === 'forbidden') return { icon: Lock, title: 'Your key may not see this' };
  if (code === 'unauthorized')
    return { icon: Lock, title: token ? 'This link no longer works' : 'You are not signed in' };
  if (code === 'not_found') return { icon: SearchX, title: 'Not found' };
  if (isOutage(error)) return { icon: Unplug, title: 'This will load once the supervisor answers' };
  return { icon: TriangleAlert, title: 'This could not be loaded' };
}

/** In place of what could not be loaded. */
export function Failure({ error }: { error: Error }) {
  return (
    <Empty {...lookOf(error)}>
      <p role="alert">{error.message}</p>
    </Empty>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null };
  /** Shown for a list with no items. */
  empty?: ReactNode;
  children: (data: Data) => ReactNode;
}

/**
 * Renders a query in each of its states. Through a transient error it keeps its last data, and what was typed there.
 */
export function Loaded<Data>({ query: { data, error }, empty, children }: LoadedProps<Data>) {
  if (error && (data === undefined || isRefusal(error))) return <Failure error={error} />;
  if (data === undefined) return <Loading />;
  return (
    <>
      {/* The shell tells of an outage. */}
      {error && !isOutage(error) && <Notice tone="warning">This may be out of date. {error.message}</Notice>}
      {empty && Array.isArray(data) && data.length === 0 ? empty : children(data)}
    </>
  );
}

export function Notice({
  tone = 'info',
  action,
  children,
}: {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}) {
  const Icon = tone === 'danger' || tone === 'warning' ? CircleAlert : Info;
  return (
    <div className="notice" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}

/** Why an action failed, if it did. */
export function ErrorNotice({ error }: { error: Error | null }) {
  return error && <Notice tone="danger">{error.message}</Notice>;
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => Promise<unknown>;
}

export function More({ query, label = 'Show more' }: { query: Paged; label?: string }) {
  if (!query.hasNextPage) return null;
  return (
    <div className="more">
      <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        {label}
      </Button>
    </div>
  );
}
