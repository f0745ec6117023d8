import { chunksOf } from './chunks.js';

test('each chunk has the headings over it, and a comment in code is none', () => {
  const text = 'Intro\n# Guide\n## Install\n```sh\n# as root\nmake\n```\n## Empty\n## Use\nRun it.\r\n# End';
  expect(chunksOf(text)).toEqual([
    'Intro',
    'Guide > Install\n\n```sh\n# as root\nmake\n```',
    'Guide > Empty',
    'Guide > Use\n\nRun it.',
    'End',
  ]);
});

test.each([
  ['paragraphs', 'One two three. Four five.\n\n', /five\.$/],
  ['sentences', 'Some words make a sentence. ', /sentence\.$/],
  ['Chinese', '这是一个句子。', /。$/],
  ['no breaks', 'a😀😀', /[a😀]$/u],
])('long text of %s is cut at its best breaks, and nothing is lost', (_, piece, ending) => {
  const text = piece.repeat(1000);
  const chunks = chunksOf(text);
  expect(chunks.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  for (const chunk of chunks) {
    expect(chunk.length).toBeLessThanOrEqual(1200);
    expect(chunk).toMatch(ending);
  }
});
