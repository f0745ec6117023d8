/** As many as one attempt may log. */
const LINES_EACH = 10_000;

export default [
  {
    name: 'talker',
    async run({ lines, outputBytes }, ctx) {
      const parts = Array.from({ length: Math.ceil(lines / LINES_EACH) }, (_, part) => ({
        agent: 'logger',
        input: { lines: Math.min(LINES_EACH, lines - part * LINES_EACH) },
      }));
      await ctx.map('all', parts);
      return 'x'.repeat(outputBytes - 2);
    },
  },
  {
    name: 'logger',
    run({ lines }, ctx) {
      for (let line = 0; line < lines; line++) ctx.log(`Read record ${line} of the export`, { line });
    },
  },
];
