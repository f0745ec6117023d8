import type { RedactionRules } from '#protocol';
import { cards } from './cards.js';
import type { Detector, Range } from './detector.js';
import { emails } from './emails.js';
import { customPattern } from './patterns.js';
import { phones } from './phones.js';
import { SECRET_FIELD, secrets } from './secrets.js';
import { inTimeSlice } from './time-slices.js';

/** How long a synchronous search may block the event loop. */
const MAX_BLOCKING_MS = 1000;

const GIVEN_UP = '[redacted whole, since searching it took too long]';

type Finding = Range & { name: string };

function detectorsOf({ kinds, phoneCountries }: RedactionRules): [name: string, Detector][] {
  const builtIn = { email: emails, phone: phones(phoneCountries), card: cards, secret: secrets };
  return kinds.map((kind) =>
    typeof kind === 'string' ? [kind, builtIn[kind]] : [kind.name, customPattern(kind.pattern)],
  );
}

/** Findings that overlap become one, under the name of the first. */
function replace(text: string, findings: Finding[]): string {
  let [redacted, position] = ['', 0];
  for (const { start, end, name } of findings.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start >= position) redacted += `${text.slice(position, start)}[${name}]`;
    position = Math.max(position, end);
  }
  return redacted + text.slice(position);
}

/** Replaces personal data and secrets by the name of their kind, such as "[email]". */
export class Redactor {
  readonly isOn: boolean;
  private readonly detectors: [name: string, Detector][];

  constructor(readonly rules: RedactionRules) {
    this.detectors = detectorsOf(rules);
    this.isOn = this.detectors.length > 0;
  }

  /** For a log line or an error. If the deadline passes, the whole text is replaced. */
  text(text: string, deadline = performance.now() + MAX_BLOCKING_MS): string {
    const findings: Finding[] = [];
    for (const finding of this.search(text)) {
      if (finding) findings.push(finding);
      if (performance.now() > deadline) return GIVEN_UP;
    }
    return replace(text, findings);
  }

  /** For a memory or a prompt. It has no deadline, and yields to the event loop as it goes. */
  async longText(text: string): Promise<string> {
    if (!this.isOn) return text;
    const findings: Finding[] = [];
    const search = this.search(text);
    for (;;) {
      const { done, value } = await inTimeSlice(() => search.next());
      if (done) break;
      if (value) findings.push(value);
    }
    return replace(text, findings);
  }

  /** A copy of JSON data with every text in it redacted. */
  data<Data>(data: Data): Data {
    return this.isOn ? (this.within(data, '', performance.now() + MAX_BLOCKING_MS) as Data) : data;
  }

  private within(value: unknown, field: string, deadline: number): unknown {
    if (typeof value === 'string') {
      const isSecret = this.rules.kinds.includes('secret') && SECRET_FIELD.test(field);
      return isSecret ? '[secret]' : this.text(value, deadline);
    }
    if (Array.isArray(value)) return value.map((item) => this.within(item, field, deadline));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, inner]) => [name, this.within(inner, name, deadline)]),
    );
  }

  private *search(text: string): Generator<Finding | undefined, void> {
    for (const [name, detector] of this.detectors) {
      for (const range of detector(text)) yield range && { ...range, name };
    }
  }
}
