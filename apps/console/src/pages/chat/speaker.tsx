import type { CSSProperties } from 'react';
import type { PersonaStatus } from '#protocol';

/** In an order that keeps the first six, a room's usual cast, far apart. */
const HUES = [285, 45, 155, 345, 95, 230, 15, 195];

/** Only agents have a colour, so no name can make a person look like one. */
export function colourOf(agent: string | null, personas: PersonaStatus[]): CSSProperties {
  if (agent === null) return {};
  const hue = HUES.at(personas.findIndex((persona) => persona.agent === agent) % HUES.length) ?? 0;
  return { '--speaker': `light-dark(oklch(0.46 0.13 ${hue}), oklch(0.8 0.12 ${hue}))` } as CSSProperties;
}

export function Avatar({ name, isAgent }: { name: string; isAgent: boolean }) {
  return <span className="avatar" data-agent={isAgent} data-initial={Array.from(name)[0]} aria-hidden />;
}
