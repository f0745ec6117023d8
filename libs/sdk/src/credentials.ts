import type { CredentialRedactor } from '#telemetry/redaction/credential-redactor';
import type { AttemptClient } from './attempt-client.js';
import { AttemptError, fromRefusal } from './failure.js';

const RECENT_TENANTS = 100;
const RECENT_VALUES = 10;
/** A shorter value may be a common word, which must not fail the tasks that never read it. */
const RECENT_CHARS = 12;

/** The values that a process's attempts have read last, since a persistent agent may keep one for a later task. */
export class RecentCredentials {
  /** The tenant that read longest ago comes first. */
  private readonly byTenant = new Map<string, CredentialRedactor>();

  of(tenant: string): CredentialRedactor | undefined {
    return this.byTenant.get(tenant);
  }

  add(tenant: string, value: string, empty: CredentialRedactor): void {
    const redactor = (this.of(tenant) ?? empty).with(value, RECENT_VALUES);
    this.byTenant.delete(tenant);
    const [oldest] = this.byTenant.set(tenant, redactor).keys();
    if (oldest !== undefined && this.byTenant.size > RECENT_TENANTS) this.byTenant.delete(oldest);
  }
}

/** The part of an attempt's runtime that a read needs. */
interface ReadDependencies {
  signal: AbortSignal;
  openClient: () => Promise<AttemptClient>;
  steps: {
    withoutParking<Result>(work: Promise<Result>): Promise<Result>;
    noteCauseOfDivergence(cause: string): void;
  };
}

const IN_THIS_PROCESS = new RecentCredentials();

/** Reads one attempt's credentials, and knows the values that must stay out of what it reports. */
export class AttemptCredentials {
  private own?: CredentialRedactor;
  private merged?: { recent: CredentialRedactor; redactor: CredentialRedactor };
  private lastRead?: Promise<unknown>;

  /** The handler gets a value only once `onRead` has resolved. */
  constructor(
    private readonly tenant: string,
    private readonly recent = IN_THIS_PROCESS,
    private readonly onRead?: (value: string) => Promise<void>,
  ) {}

  /** Undefined while there is nothing to look for, so that an agent with no credentials pays nothing. */
  get redactor(): CredentialRedactor | undefined {
    const recent = this.recent.of(this.tenant);
    if (!recent || !this.own) return recent ?? this.own;
    if (this.merged?.recent !== recent) this.merged = { recent, redactor: recent.and(this.own) };
    return this.merged.redactor;
  }

  /** Reads end in the order in which they were asked for, so that their speed decides nothing in a replay. */
  read(runtime: ReadDependencies, name: string): Promise<string> {
    const reading = Promise.resolve(this.lastRead).then(() => this.fetch(runtime, name));
    this.lastRead = reading.catch(() => undefined);
    return runtime.steps.withoutParking(reading);
  }

  /** Notes a value that the attempt has read. The caller makes `empty`, since its class is loaded on demand. */
  add(value: string, empty: CredentialRedactor): void {
    this.own = (this.own ?? empty).with(value);
    if (value.length >= RECENT_CHARS) this.recent.add(this.tenant, value, empty);
  }

  /** Throws if `json` holds a value. `root` begins the path in the message, and `preface` the message. */
  assertNotIn(json: string, root: string, code: 'invalid_input' | 'invalid_output', preface = ''): void {
    const objection = this.redactor?.objectionTo(json, root);
    if (objection) throw new AttemptError(code, preface + objection, false);
  }

  /** Gives `data`, which is about to be sent for others to read. */
  checked<Data>(data: Data, root: string): Data {
    if (this.redactor) this.assertNotIn(JSON.stringify({ [root]: data }), '', 'invalid_input');
    return data;
  }

  private async fetch({ openClient, signal, steps }: ReadDependencies, name: unknown): Promise<string> {
    if (typeof name !== 'string' || !/^\w/.test(name))
      throw new AttemptError('agent_error', "ctx.credential takes a credential's name.", false);
    const [{ credentials }, { CredentialRedactor }] = await Promise.all([
      openClient(),
      import('#telemetry/redaction/credential-redactor'),
    ]);
    // A supervisor outage is not the task's failure, so retry until the attempt times out.
    const value = await credentials.value(name, { signal, retryFor: Infinity }).catch((error: unknown) => {
      steps.noteCauseOfDivergence(`The credential "${name}" could not be read.`);
      throw fromRefusal(error, 'agent_error');
    });
    this.add(value, new CredentialRedactor());
    await this.onRead?.(value);
    return value;
  }
}
