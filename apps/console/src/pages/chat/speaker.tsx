import type { CSSProperties } from 'react';
import type { PersonaStatus } from '#protocol';

/** The golden angle, which keeps any number of hues far apart. */
const HUE_STEP = 137.5;

/** Only agents have a colour, so no name can make a person look like one. */
export function colourOf(agent: string | null, personas: PersonaStatus[]): CSSProperties {
  if (agent === null) return {};
  const hue = 265 + HUE_STEP * personas.findIndex((persona) => persona.agent === agent);
  return { '--speaker': `light-dark(oklch(0.46 0.13 ${hue}), oklch(0.8 0.12 ${hue}))` } as CSSProperties;
}

export function Avatar({ name, isAgent }: { name: string; isAgent: boolean }) {
  return <span className="avatar" data-agent={isAgent} data-initial={Array.from(name)[0]} aria-hidden />;
}
