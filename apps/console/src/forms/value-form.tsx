import './value-form.css';
import { type ChangeEvent, useState } from 'react';
import type { Issue } from '#protocol';
import { Choice, Field, JsonInput } from '../ui/index.js';
import { fieldOf, type FormField, read, type Schema, type Texts, textsOf } from './fields.js';

type View = 'form' | 'json';

const VIEWS = [
  { value: 'form', label: 'Form' },
  { value: 'json', label: 'JSON' },
] as const;

/** One JSON value being edited, as a form or as text. `name` is the start of every path. */
export function useValueForm(name: string, schema: Schema, initial: unknown) {
  const roots = { form: fieldOf(schema, [name]), json: fieldOf({}, [name]) };
  const [view, setView] = useState<View>('form');
  const [texts, setTexts] = useState<Texts>(() => new Map(textsOf(roots.form, initial)));
  const { value, errors } = read(roots[view], texts);

  return {
    root: roots[view],
    hasViews: roots.form.kind !== 'json',
    view,
    texts,
    value,
    errors,
    type: (key: string, text: string) => setTexts(new Map(texts).set(key, text)),
    /** The view cannot change while a field is invalid, since switching would lose that text. */
    show: (next: View) => {
      if (errors.size > 0) return;
      setView(next);
      setTexts(new Map(textsOf(roots[next], value)));
    },
  };
}

export type ValueFormState = ReturnType<typeof useValueForm>;

interface Props {
  form: ValueFormState;
  /** From the supervisor. Each is shown at its field. */
  issues?: Issue[];
}

export function ViewChoice({ form }: Props) {
  return form.hasViews && <Choice label="Edit as" options={VIEWS} value={form.view} onChange={form.show} />;
}

const formatOption = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));

function placeholderOf({ kind, schema }: FormField): string {
  if (schema.default !== undefined)
    return kind === 'json' ? JSON.stringify(schema.default) : formatOption(schema.default);
  if (kind !== 'json') return '';
  return schema.type === 'array' ? 'A JSON list: […]' : 'JSON';
}

function controlOf(field: FormField, form: ValueFormState) {
  const placeholder = placeholderOf(field);
  const shared = {
    value: form.texts.get(field.key) ?? '',
    onChange: (event: ChangeEvent<{ value: string }>) => form.type(field.key, event.target.value),
  };
  if (field.kind === 'text') return <textarea rows={1} placeholder={placeholder} {...shared} />;
  if (field.kind === 'number') return <input autoComplete="off" placeholder={placeholder} {...shared} />;
  if (field.kind === 'json') return <JsonInput rows={3} placeholder={placeholder} {...shared} />;
  return (
    <select {...shared}>
      <option value="">{placeholder && `Default: ${placeholder}`}</option>
      {field.options.map((option, index) => (
        <option key={index} value={JSON.stringify(option, null, 2)}>
          {formatOption(option)}
        </option>
      ))}
    </select>
  );
}

function Control({ field, form, issues = [] }: Props & { field: FormField }) {
  if (field.kind === 'group') {
    const controls = field.fields.map((child) => (
      <Control key={child.name} field={child} form={form} issues={issues} />
    ));
    if (field === form.root) return controls;
    return (
      <fieldset>
        <legend className="legend">{field.label}</legend>
        {controls}
      </fieldset>
    );
  }
  const { description } = field.schema;
  const error = form.errors.get(field.key) ?? issues.find(({ path }) => path === field.path)?.message;
  return (
    <Field
      label={field.label}
      optional={!field.required}
      hint={typeof description === 'string' && description}
      error={error}
    >
      {controlOf(field, form)}
    </Field>
  );
}

export function ValueForm(props: Props) {
  return (
    <div className="value-form">
      <Control field={props.form.root} {...props} />
    </div>
  );
}
