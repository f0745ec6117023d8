import { Injectable } from '@nestjs/common';
import { Config } from '../../config/index.js';
import { Batcher, batchStatement, Database, lookUp } from '../../platform/index.js';
import { bytesOf, type CallRows, valuesOf } from './call-rows.js';
import { MemoryMatcher } from './memory-matcher.js';
import { type NewPart, PartCodec } from './part-codec.js';
import type { Part, SentRequest } from './parts.js';
import { RecalledMemories } from './recalled-memories.js';
import type { OmittedText } from './record-eraser.js';

/** The columns of a call that are known when it begins. */
export interface CallStart {
  task_id: string;
  attempt?: number;
}

interface Query {
  taskId: string;
  hashes: string[];
}

interface RecordState {
  omits: OmittedText | null;
  /** Those of the hashes that the task has not stored. */
  missing: string[];
}

const STATE = batchStatement<Query>(
  'state of records of model calls',
  { id: ['uuid', ({ taskId }) => taskId], hashes: ['text', ({ hashes }) => hashes.join()] },
  (given) => `
    SELECT n, (SELECT omits FROM godmode.model_records WHERE ${lookUp('task_id', 'given.id')}),
           ARRAY(SELECT unnest(wanted) EXCEPT
                 SELECT hash FROM godmode.model_parts WHERE task_id = given.id AND hash = ANY (wanted)) AS missing
    FROM ${given}, string_to_array(hashes, ',') wanted`,
);

const BEGIN = { name: 'begin model calls', text: 'SELECT godmode.begin_model_calls($1, $2, $3)' };

const hasWords = ({ kind }: Part) => !['list', 'settings', 'file'].includes(kind);

/** Adds a call to its task's record. Only the parts of its request that are new are encrypted and sent to the database. */
@Injectable()
export class RequestStore {
  private readonly reading = new Batcher((queries: Query[]) =>
    this.database.runBatch<Query, RecordState>(STATE, queries),
  );
  private readonly writing = new Batcher<CallRows>(
    (rows: CallRows[]) => this.database.run(BEGIN, valuesOf(rows)).then(() => []),
    bytesOf,
  );

  constructor(
    private readonly database: Database,
    private readonly codec: PartCodec,
    private readonly recalled: RecalledMemories,
    private readonly config: Config,
  ) {}

  /** For a call that has no request to store. */
  addRows(rows: CallRows): Promise<void> {
    return this.writing.add(rows);
  }

  /** It is idempotent. Gives the text that the task's record must not keep. */
  async add(call: CallStart, request: SentRequest | undefined): Promise<OmittedText | null> {
    if (!request) return this.addRows({ call, parts: [] }).then(() => 'requests');
    const { task_id: taskId } = call;
    const { recordsPrompts } = this.config;
    let set = this.codec.newSet(taskId, { keepsText: recordsPrompts });
    const addAll = () => ({
      request: set.addRequest(request),
      items: request.items && set.addItems(request.items),
    });
    let hashes = addAll();
    const [state, memories] = await Promise.all([
      this.reading.add({ taskId, hashes: set.all.map(({ hash }) => hash) }),
      recordsPrompts ? this.recalled.of(taskId) : [],
    ]);

    const missing = new Set(state?.missing);
    let fresh = set.all.filter(({ hash }) => missing.has(hash));
    if (state?.omits) {
      set = this.codec.newSet(taskId, { keepsText: false });
      hashes = addAll();
      fresh = set.all;
    }
    const parts = this.encrypt(call, fresh, new MemoryMatcher(memories));
    await this.addRows({ call: { ...hashes, ...call }, parts });
    return state?.omits ?? (recordsPrompts ? null : 'requests');
  }

  private encrypt({ task_id: taskId, attempt }: CallStart, parts: Part[], matcher: MemoryMatcher): NewPart[] {
    return parts.map((part) => {
      const held = hasWords(part) ? matcher.idsIn(part.text ?? '') : [];
      return this.codec.encrypt({ taskId, attempt }, part, held.length > 0 ? held : undefined);
    });
  }
}
