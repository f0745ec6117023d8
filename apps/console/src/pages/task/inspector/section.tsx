import type { ReactNode } from 'react';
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

export function ErrorText({ error }: { error: { code?: unknown; message: string; stack?: unknown } }) {
  const { code, message, stack } = error;
  return (
    <div className="inspector-error">
      <p className="prose" tabIndex={0}>
        {typeof code === 'string' && <code>{code} </code>}
        {message}
      </p>
      {typeof stack === 'string' && (
        <details>
          <summary>Stack</summary>
          <Code label="the stack" text={stack} />
        </details>
      )}
    </div>
  );
}
