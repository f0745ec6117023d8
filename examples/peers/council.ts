// A vote. Each reviewer judges a release by its own rule, and the dissent is kept.
//   npx godmode run release-vote '{"failingTests": 0, "changedLines": 900, "day": "Tuesday"}'
import { defineAgent, type Delivered, vote } from 'godmode/sdk';
import { z } from 'zod';

const releaseSchema = z.object({ failingTests: z.int(), changedLines: z.int(), day: z.string() });
type Release = z.output<typeof releaseSchema>;

const reviewer = (name: string, objects: (release: Release) => boolean, reason: string) =>
  defineAgent({
    name,
    on: {
      'votes.release': ({ data }: Delivered<{ question: Release }>) =>
        objects(data.question) ? { choice: 'no', reason } : 'yes',
    },
  });

export default [
  defineAgent({
    name: 'release-vote',
    description: 'Has the reviewers vote on a release.',
    input: releaseSchema,
    run: (question, ctx) => vote(ctx, 'ship it', { channel: 'votes.release', question, quorum: 3 }),
  }),
  reviewer('test-reviewer', ({ failingTests }) => failingTests > 0, 'Some tests fail.'),
  reviewer('size-reviewer', ({ changedLines }) => changedLines > 500, 'It is too large to review.'),
  reviewer('calendar-reviewer', ({ day }) => day === 'Friday', 'Nobody is there at the weekend.'),
];
