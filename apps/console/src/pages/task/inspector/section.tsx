import type { ReactNode } from 'react';
import { describeCauses, detailsOf } from '#protocol/error-causes';
import { Code, Json } from '../../../ui/index.js';

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="inspector-section">
      <h3>{title}</h3>
      {children}
    </div>
  );
}

/** Text is shown as it reads, and anything else as JSON. */
export function Value({ title, value }: { title: string; value: unknown }) {
  const label = title.toLowerCase();
  return (
    <Section title={title}>
      {typeof value === 'string' ? <Code label={label} text={value} /> : <Json label={label} value={value} />}
    </Section>
  );
}

interface ShownError {
  code?: unknown;
  errorCode?: string | number;
  message: string;
  stack?: unknown;
}

/** Of a task or of a step, whose causes may be any data. */
export function ErrorText({ error }: { error: ShownError }) {
  const { code, errorCode, message, stack } = error;
  const causes = describeCauses(detailsOf(error, (cause) => JSON.stringify(cause)));
  return (
    <div className="inspector-error">
      <p className="prose" tabIndex={0}>
        {typeof code === 'string' && <code>{code} </code>}
        {message}
        {errorCode !== undefined && ` [${errorCode}]`}
      </p>
      {causes.length > 0 && <Code label="the causes" text={causes.join('\n')} />}
      {typeof stack === 'string' && (
        <details>
          <summary>Stack</summary>
          <Code label="the stack" text={stack} />
        </details>
      )}
    </div>
  );
}
