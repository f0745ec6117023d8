import { createContext, use } from 'react';
import { client, tenant } from './client.js';

export type Scope = 'submit' | 'read' | 'approve' | 'worker' | 'metrics' | 'admin';
export interface Me {
  name: string;
  scopes: Scope[];
  tenant: string | null;
  agents: string[] | null;
  task: string | null;
  room: string | null;
}

export const meQuery = {
  queryKey: ['me'],
  queryFn: async (): Promise<Me> => {
    await client.agents({ limit: 1 });
    return { name: 'admin', scopes: ['admin'], tenant: null, agents: null, task: null, room: null };
  },
};

export const MeContext = createContext<Me | undefined>(undefined);

/** The key that is signed in. */
export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error('Only a page inside the shell knows who is signed in.');
  return me;
}

export const can = ({ scopes }: Me, scope: Scope): boolean =>
  scopes.includes(scope) || scopes.includes('admin');

/** For leaving out what would only be refused. */
export const useCan = (scope: Scope): boolean => can(useMe(), scope);

/** What concerns every tenant, such as pausing an agent, needs an admin who is bound to none. */
export const runsFleet = (me: Me): boolean => can(me, 'admin') && me.tenant === null;
export const useRunsFleet = (): boolean => runsFleet(useMe());

/** The tenant that the page shows. */
export const useTenant = (): string => useMe().tenant ?? tenant ?? 'default';
