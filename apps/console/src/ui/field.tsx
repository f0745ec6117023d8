import './field.css';
import { cloneElement, type ComponentProps, type ReactElement, type ReactNode, useId } from 'react';
import { describeIssues } from '#protocol/errors';
import { findInexactNumber } from '#util/json-numbers';
import { messageOf } from '#util/text';

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  optional?: boolean;
  /** One input, select or textarea. */
  children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, error, optional, children }: FieldProps) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="field">
      <div>
        <label htmlFor={id}>{label}</label>
        {optional && <span className="muted small"> optional</span>}
      </div>
      {cloneElement(children, {
        id,
        'aria-invalid': error !== undefined,
        'aria-describedby': note ? `${id}-note` : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? 'field-error' : 'muted'} role={error && 'alert'}>
          {note}
        </p>
      )}
    </div>
  );
}

export function Checkbox({ children, ...rest }: ComponentProps<'input'>) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...rest} /> <span>{children}</span>
    </label>
  );
}

/** Of JSON. More is slow to type in, and is changed through the API. */
export const EDITABLE_CHARS = 100_000;

/** A phone must not "correct" JSON or curl its quotes. */
export function JsonInput(props: ComponentProps<'textarea'>) {
  return (
    <textarea
      className="mono"
      rows={6}
      spellCheck={false}
      autoCapitalize="off"
      autoCorrect="off"
      {...props}
    />
  );
}

/** Throws an error that names the field. */
export function parseJson(text: string, field: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`${field} is not JSON: ${messageOf(error)}`, { cause: error });
  }
  const inexact = findInexactNumber(text);
  if (inexact) throw new Error(`${field} is refused. ${describeIssues([inexact])}.`);
  return value;
}

/** What was typed into a form's field, trimmed. */
export function textOf(form: FormData, name: string): string {
  const value = form.get(name);
  return typeof value === 'string' ? value.trim() : '';
}

/** Of an input whose type is `number`. Nothing if it is empty. */
export function numberOf(form: FormData, name: string): number | undefined {
  const text = textOf(form, name);
  return text === '' ? undefined : Number(text);
}

/** Names with commas or spaces between them. */
export const namesOf = (form: FormData, name: string): string[] => textOf(form, name).match(/[^\s,]+/g) ?? [];
