import './code.css';
import { Check, Copy, Download } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Button } from './button.js';
import { formatCount } from './format.js';

/** Laying out megabytes of text would freeze the tab. The rest is a download away. */
const SHOWN_CHARS = 20_000;
const JSON_TOKEN = /("(?:[^"\\]|\\.)*"(?::|)|-?\d[\d.e+-]*|true|false|null)/;

export function download(name: string, content: BlobPart, type: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [copied, setCopied] = useState<string>();
  // A page that came over plain HTTP from another machine has no clipboard.
  if (!isSecureContext) return null;
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <Button
      look="quiet"
      icon={copied === text ? Check : Copy}
      aria-label={label}
      onClick={() => void copy()}
      onBlur={() => setCopied(undefined)}
    />
  );
}

function kindOf(token: string): string {
  if (token.endsWith(':')) return 'name';
  return token.startsWith('"') ? 'string' : 'literal';
}

function colour(json: string): ReactNode {
  // Splitting at a group leaves the tokens at the odd places.
  return json.split(JSON_TOKEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} data-token={kindOf(part)}>
        {part}
      </span>
    ),
  );
}

/** Text of any length, as it is. */
export function Code({ text, label, isJson = false }: { text: string; label: string; isJson?: boolean }) {
  const shown = useMemo(() => {
    const start = text.slice(0, SHOWN_CHARS);
    return isJson ? colour(start) : start;
  }, [text, isJson]);
  return (
    <div className="code">
      <pre tabIndex={0} role="group" aria-label={label}>
        {shown}
      </pre>
      <CopyButton text={text} label={`Copy ${label}`} />
      {text.length > SHOWN_CHARS && (
        <div className="code-rest">
          The first {formatCount(SHOWN_CHARS)} of {formatCount(text.length)} characters
          <Button
            icon={Download}
            onClick={() => download(`${label}.${isJson ? 'json' : 'txt'}`, text, 'text/plain')}
          >
            Download all
          </Button>
        </div>
      )}
    </div>
  );
}

export function Json({ value, label }: { value: unknown; label: string }) {
  const text = useMemo(() => JSON.stringify(value ?? null, null, 2), [value]);
  return <Code text={text} label={label} isJson />;
}

const LINE_CHARS = 300;

/** For a table's cell: one line, which opens to show all. */
export function JsonLine({ value, label }: { value: unknown; label: string }) {
  const [isOpen, setOpen] = useState(false);
  const line = useMemo(() => JSON.stringify(value ?? null).slice(0, LINE_CHARS), [value]);
  return (
    <details className="json-line" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="mono truncate">{line}</summary>
      {isOpen && <Json value={value} label={label} />}
    </details>
  );
}
