import type { MapResult, Outcome, StepRecord } from '#protocol';
import { LIMITS } from '#protocol/limits';
import { messageOf } from '#util/text';
import type { AttemptClient } from './attempt-client.js';

/** The handler is not at fault, so it spends no retry. */
const lostFor = (error: unknown): Outcome => ({
  kind: 'lost',
  message: `The results of a map could not be read: ${messageOf(error)}`,
});

/**
 * Reads the results of maps that are too large to come with their steps. A record is complete before the journal
 * sees it, so the time that this takes decides no race.
 */
export class PagedMaps {
  /** By the step's name. A worker that reconnects is sent its steps again. */
  private readonly results = new Map<string, MapResult[]>();

  constructor(
    private readonly taskId: string,
    private readonly openClient: () => Promise<AttemptClient>,
    private readonly signal: AbortSignal,
  ) {}

  /** Calls `run` once the recorded steps are complete. */
  afterReading(records: StepRecord[] | undefined, run: () => Promise<Outcome>): Promise<Outcome> {
    if (!records?.some(({ isPaged }) => isPaged)) return run();
    return Promise.all(records.map((record) => this.complete(record))).then(run, lostFor);
  }

  /** A listener that passes each step on, complete and in order. */
  listener(
    receive: (record: StepRecord) => void,
    end: (outcome: Outcome) => void,
  ): (record: StepRecord) => void {
    let previous: Promise<void> | undefined;
    return (record) => {
      if (!previous && !record.isPaged) return receive(record);
      previous = (previous ?? Promise.resolve())
        .then(() => this.complete(record))
        .then(() => receive(record));
      previous.catch((error: unknown) => end(lostFor(error)));
    };
  }

  private async complete(record: StepRecord): Promise<void> {
    if (!record.isPaged) return;
    record.mapResults = this.results.get(record.name) ?? (await this.read(record.name));
    this.results.set(record.name, record.mapResults);
  }

  private async read(name: string): Promise<MapResult[]> {
    const client = await this.openClient();
    const results: MapResult[] = [];
    let cursor: string | undefined;
    do {
      const page = await client.mapResults(this.taskId, name, {
        cursor,
        limit: LIMITS.pageItems,
        signal: this.signal,
      });
      results.push(...page.items);
      cursor = page.next ?? undefined;
    } while (cursor);
    return results;
  }
}
