// A break is accepted by a comment inside its upgrade step, in the Unreleased section of CHANGELOG.md.
const COMMENT = /<!-- break: (.+?) -->/g;

export function acceptedBreaks(changelog) {
  const unreleased = changelog.split(/^## /m).find((section) => section.startsWith('Unreleased')) ?? '';
  const steps = unreleased
    .split(/^(?=- |#)/m)
    .filter((item) => item.startsWith('- ') && /\*\*Upgrade:\*\*\s+[^\s<]/.test(item));
  return steps.flatMap((step) => [...step.matchAll(COMMENT)].map(([, line]) => line));
}

export function assertAccepted(breaks, accepted) {
  const lists = [
    [
      breaks.filter((line) => !accepted.includes(line)),
      'These changes break programs that were written for the last release:',
      'Undo them, or give each an item under "Unreleased" in CHANGELOG.md, with "**Upgrade:** what to do" and <!-- break: THE LINE ABOVE -->.',
    ],
    [
      accepted.filter((line) => !breaks.includes(line)),
      'CHANGELOG.md accepts these breaks, but they were not found:',
      'Correct or remove their comments.',
    ],
  ];
  const problems = lists
    .filter(([lines]) => lines.length > 0)
    .map(([lines, heading, advice]) => [heading, ...lines.map((line) => `  ${line}`), advice].join('\n'));
  if (problems.length > 0) throw new Error(problems.join('\n\n'));
}
