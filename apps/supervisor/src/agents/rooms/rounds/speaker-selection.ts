import type { PersonaProfile } from '#protocol';

type Candidate = Pick<PersonaProfile, 'speakChance' | 'priority'> & { agent: string };

/** The higher a persona's `speakChance`, the likelier it is to come early. */
function shuffled<Each extends Candidate>(personas: Each[]): Each[] {
  const draws = personas.map((persona) => ({
    persona,
    draw: Math.log(Math.random()) / (persona.speakChance + 1e-3),
  }));
  return draws.sort((a, b) => b.draw - a.draw).map(({ persona }) => persona);
}

/** Who speaks in a round, in the order in which they are shown, and who is asked next if none of them answers. */
export function selectSpeakers<Each extends Candidate>(
  personas: Each[],
  { addressed, isAsked }: { addressed: string[]; isAsked: boolean },
): { speakers: Each[]; reserves: Each[] } {
  const candidates = shuffled(personas);
  const selected = candidates.filter(
    ({ agent, speakChance }) => addressed.includes(agent) || Math.random() < speakChance,
  );
  const speakers = selected.length === 0 && isAsked ? candidates.slice(0, 1) : selected;
  return {
    speakers: speakers.toSorted((a, b) => b.priority - a.priority),
    reserves: isAsked ? candidates.filter((persona) => !speakers.includes(persona)) : [],
  };
}
