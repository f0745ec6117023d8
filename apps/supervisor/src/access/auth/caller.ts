// Who made a request, and what that caller may touch.
import { Equal, type FindOperator, IsNull, Or } from 'typeorm';
import { type Allow, ANY, type AttemptRef, givesChannel, matches, Refusal, type Scope } from '#protocol';

export interface Caller {
  name: string;
  scopes: Scope[];
  /** Null for a key that may name any tenant. */
  tenant: string | null;
  /** Requests a second. */
  rate: number;
  /** Set for a key, or a cookie that stands for one. */
  key?: { id: string; hash: string; expiresAt: Date | null };
  /** Set for a cookie. */
  session?: { id: string; expiresAt: Date };
  /** The only agents that it may give work to: a key's, or those that an attempt's agent allows. */
  agents?: string[];
  task?: string;
  room?: string;
  subject?: string;
  /** It is a customer's key with no `read`, so it is shown only a task's state, text, progress and output. */
  follower?: true;
  /** The subject's key that made this one. Its rate covers both, so that making keys gains a customer nothing. */
  sponsor?: { hash: string; rate: number };
  /** Set for an attempt's token. */
  attempt?: AttemptRef;
  /** For an attempt: what its agent's definition allows, if it says. */
  allow?: Allow;
  /** For an attempt in a Job: the id of the pod that calls. */
  pod?: string;
}

export const attemptHasEnded = () =>
  new Refusal('unauthorized', 'The attempt that this token belongs to has ended.');

/** The tenant whose data a request touches. */
export function tenantFor(caller: Caller, asked: string | undefined): string {
  if (caller.tenant !== null && asked !== undefined && asked !== caller.tenant) {
    throw new Refusal('forbidden', `This key is bound to the tenant "${caller.tenant}".`);
  }
  return caller.tenant ?? asked ?? 'default';
}

/** The subject that a request acts as. A room's guest cannot choose one, since it could write in anybody's memory. */
export function subjectFor(
  { subject, room }: Pick<Caller, 'subject' | 'room'>,
  asked: string | undefined,
  place = '',
): string | undefined {
  if (asked === undefined || asked === subject || (subject ?? room) === undefined) return subject ?? asked;
  const why = subject
    ? 'this key is bound to another'
    : 'a guest speaks as a subject only with a key that is bound to it';
  throw new Refusal('forbidden', `${place}subject: ${why}`);
}

/** For tables whose rows belong to a tenant or to the fleet. An unbound key sees the fleet's too, and by default all. */
export function tenantsSeenBy(caller: Caller, asked: string | undefined): { tenant?: FindOperator<string> } {
  if (caller.tenant !== null) return { tenant: Equal(tenantFor(caller, asked)) };
  return asked === undefined ? {} : { tenant: Or(Equal(asked), IsNull() as FindOperator<string>) };
}

export function hasScope({ scopes }: Pick<Caller, 'scopes'>, scope: Scope): boolean {
  return (
    scopes.includes(scope) || scopes.includes('admin') || (scope === 'follow' && scopes.includes('read'))
  );
}

export function mayCall({ agents }: Pick<Caller, 'agents'>, agent: string): boolean {
  return agents?.includes(agent) ?? true;
}

export function notCallable(agent: string, place = ''): Refusal {
  const remedy = "Add it to the key's `agents`, or to the calling agent's `allow.agents`.";
  return new Refusal('forbidden', `${place}agent: "${agent}" may not be called from here. ${remedy}`);
}

type AllowList = 'channels' | 'board' | 'models';

export function isAllowed({ allow }: Pick<Caller, 'allow'>, list: AllowList, name: string): boolean {
  if (!allow) return true;
  if (list === 'models') return allow.models.includes(ANY) || allow.models.includes(name);
  if (list === 'channels') return givesChannel(allow.channels, name, allow);
  return allow.board.some((pattern) => matches(pattern, name));
}

export function assertAllowed(caller: Pick<Caller, 'allow'>, list: AllowList, name: string): void {
  if (isAllowed(caller, list, name)) return;
  throw new Refusal('forbidden', `This agent may not use "${name}". Add it to its \`allow.${list}\`.`);
}

/** A list would show what is not allowed, too. */
export function assertMayList({ allow }: Caller, list: 'channels' | 'board'): void {
  if (!allow || allow[list].includes('>')) return;
  throw new Refusal('forbidden', `Only an agent whose \`allow.${list}\` has ">" may list them all.`);
}
