// A team. The foreman asks for volunteers, takes a few who cover the skills, and talks to them alone.
//   npx godmode run foreman '{"skills": ["wiring", "plumbing", "painting"]}'
import { defineAgent, FatalError, formTeam } from 'godmode/sdk';
import { z } from 'zod';

const tradesperson = (name: string, capabilities: string[], days: number) =>
  defineAgent({ name, capabilities, on: { invitations: () => true, 'team.*': () => ({ days }) } });

export default [
  defineAgent({
    name: 'foreman',
    description: 'Forms a crew with some skills, and asks how long each member needs.',
    input: z.object({ skills: z.array(z.string()).min(1) }),
    async run({ skills }, ctx) {
      const { channel, members, missing } = await formTeam(ctx, 'crew', { needs: skills });
      if (!channel) throw new FatalError(`Nobody can do ${missing.join(' or ')}.`);
      return { members, estimates: await ctx.ask('estimates', channel, 'How long do you need?') };
    },
  }),
  tradesperson('electrician', ['wiring'], 2),
  tradesperson('fitter', ['wiring', 'plumbing'], 5),
  tradesperson('painter', ['painting'], 3),
];
