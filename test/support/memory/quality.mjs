// Measures recall@10 on everyday conversations, against plain BM25.
//
// In the files beside this one, a line that starts with "?" is a question which the turn above it answers. A model
// wrote the conversations and the questions, so the labels are model-labelled. Change the ranking by the `tuning`
// questions only, and report the `held-out` ones. Every question is asked of all the conversations together.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const LIMIT = 10;
const DAY_MS = 86_400_000;

function readSet(folder) {
  const [turns, questions] = [[], []];
  for (const file of readdirSync(folder).filter((name) => name.endsWith('.txt'))) {
    for (const line of readFileSync(join(folder, file), 'utf8').trim().split('\n')) {
      if (!line.startsWith('? ')) turns.push(line);
      else
        questions.push({ part: file.replace(/-\d+\.txt$/, ''), query: line.slice(2), answer: turns.at(-1) });
    }
  }
  return { turns, questions };
}

/** The textbook formula, with k1 = 1.2 and b = 0.75, on words in lower case. */
function plainBm25(turns) {
  const wordsOf = (text) => text.toLowerCase().match(/\w+/g);
  const documents = turns.map(wordsOf);
  const meanLength = documents.flat().length / documents.length;
  return (query) => {
    const scored = turns.map((turn) => ({ turn, score: 0 }));
    for (const word of new Set(wordsOf(query))) {
      const matches = documents.filter((words) => words.includes(word)).length;
      const rarity = Math.log(1 + (documents.length - matches + 0.5) / (matches + 0.5));
      for (const [index, words] of documents.entries()) {
        const count = words.filter((each) => each === word).length;
        scored[index].score +=
          (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * words.length) / meanLength));
      }
    }
    const best = scored.sort((a, b) => b.score - a.score).slice(0, LIMIT);
    return best.map(({ turn }) => turn);
  };
}

async function recallOf(questions, search) {
  let found = 0;
  for (const { query, answer } of questions) if ((await search(query)).includes(answer)) found++;
  return found / questions.length;
}

/** `buried` is the worst case for weighting: every answer is years old and trivial, and all else is new and vital. */
export async function measureQuality(client, folder, part) {
  const set = readSet(folder);
  const questions = set.questions.filter((question) => question.part === part);
  const answers = new Set(questions.map(({ answer }) => answer));
  const longAgo = new Date(Date.now() - 1000 * DAY_MS).toISOString();
  const buried = (content) =>
    answers.has(content) ? { importance: 0, createdAt: longAgo } : { importance: 1 };

  async function ours(name, fieldsOf) {
    const options = { tenant: `${part} ${name}` };
    // An agent's memory, since the shared knowledge does not fade.
    await client.memories.rememberAll(
      'clerk',
      set.turns.map((content) => ({ content, kind: 'message', ...fieldsOf(content) })),
      options,
    );
    return recallOf(questions, async (query) => {
      const found = await client.memories.search('clerk', { query, limit: LIMIT, refresh: false }, options);
      return found.map(({ content }) => content);
    });
  }

  return {
    turns: set.turns.length,
    questions: questions.length,
    plainBm25: await recallOf(questions, plainBm25(set.turns)),
    messages: await ours('messages', () => ({})),
    facts: await ours('facts', () => ({ kind: 'fact' })),
    buried: await ours('buried', buried),
  };
}
