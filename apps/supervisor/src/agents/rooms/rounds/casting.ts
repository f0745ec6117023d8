import type { PersonaProfile } from '#protocol';

type Candidate = Pick<PersonaProfile, 'speakChance' | 'priority'> & { agent: string };

/** The keener a persona is, the likelier it is to come early. */
function shuffled<Each extends Candidate>(personas: Each[]): Each[] {
  const draws = personas.map((persona) => ({
    persona,
    draw: Math.log(Math.random()) / (persona.speakChance + 1e-3),
  }));
  return draws.sort((a, b) => b.draw - a.draw).map(({ persona }) => persona);
}

/** Who speaks in a round, in the order in which they are shown, and who is asked next if none of them answers. */
export function castRound<Each extends Candidate>(
  personas: Each[],
  { addressed, isAsked }: { addressed: string[]; isAsked: boolean },
): { speakers: Each[]; reserves: Each[] } {
  const order = shuffled(personas);
  const willing = order.filter(
    ({ agent, speakChance }) => addressed.includes(agent) || Math.random() < speakChance,
  );
  const speakers = willing.length === 0 && isAsked ? order.slice(0, 1) : willing;
  return {
    speakers: speakers.toSorted((a, b) => b.priority - a.priority),
    reserves: isAsked ? order.filter((persona) => !speakers.includes(persona)) : [],
  };
}
