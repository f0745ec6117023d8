import { Injectable } from '@nestjs/common';
import type { Page } from '#protocol';
import { MemoryReads, MessageStore, Shelves } from '../../agents/index.js';
import {
  type ArtifactRow,
  ArtifactStore,
  type AttemptRow,
  EventStore,
  StepReads,
  TaskReads,
  type TaskRow,
  TaskViews,
} from '../../engine/index.js';
import { inChunks } from '../../platform/index.js';
import { Bytes, jsonOf } from './json-stream.js';
import { type Subject, SubjectRecords } from './subject-records.js';
import { TaskRecords } from './task-records.js';

type TaskRef = Pick<TaskRow, 'id' | 'rootId'>;
interface Named {
  name: string;
}

const limit = 100;

async function* everyItem<Item>(
  read: (cursor: string | undefined) => Promise<Page<Item>>,
): AsyncGenerator<Item> {
  let page: Page<Item> | undefined;
  do {
    page = await read(page?.next ?? undefined);
    yield* page.items;
  } while (page.next !== null);
}

/** Takes the last row of the page before. */
type ReadAfter<Row> = (last: Row | undefined) => Promise<Row[]>;

async function* everyPage<Row>(read: ReadAfter<Row>): AsyncGenerator<Row[]> {
  for (let rows = await read(undefined); rows.length > 0; rows = await read(rows.at(-1))) yield rows;
}

async function* everyRow<Row>(read: ReadAfter<Row>): AsyncGenerator<Row> {
  for await (const rows of everyPage(read)) yield* rows;
}

/** Writes all that is held on a subject as one JSON document, with a page of it in memory at a time. */
@Injectable()
export class Exporter {
  constructor(
    private readonly records: SubjectRecords,
    private readonly details: TaskRecords,
    private readonly reads: TaskReads,
    private readonly views: TaskViews,
    private readonly steps: StepReads,
    private readonly events: EventStore,
    private readonly artifacts: ArtifactStore,
    private readonly messages: MessageStore,
    private readonly shelves: Shelves,
    private readonly memories: MemoryReads,
  ) {}

  export(about: Subject): AsyncGenerator<string> {
    const { tenant, subject } = about;
    return jsonOf({
      subject,
      tenant,
      exportedAt: new Date(),
      tasks: this.tasksOf(about),
      messages: this.messages.about(tenant, subject),
      memories: this.memoriesOf(about),
      schedules: this.records.schedulesOf(about),
    });
  }

  private async *tasksOf(about: Subject): AsyncGenerator<object> {
    for await (const page of everyPage<TaskRef>((last) => this.records.tasks(about, last?.id))) {
      const eventNumbers = await this.details.eventNumbers(page);
      for (const { id, rootId } of page) {
        const task = await this.views.find(id, about.tenant);
        if (!task) continue;
        yield {
          ...task,
          attempts: this.attemptsOf(id),
          steps: everyItem((cursor) => this.steps.list(id, { cursor, limit })),
          approvals: everyRow<Named>((last) => this.details.approvals(id, last?.name)),
          signals: everyRow<Named>((last) => this.details.signals(id, last?.name)),
          events: this.eventsOf({ id, rootId }, eventNumbers.get(id) ?? []),
          artifacts: this.artifactsOf(id),
        };
      }
    }
  }

  private async *attemptsOf(id: string): AsyncGenerator<object> {
    const rows = everyRow<AttemptRow>((last) => this.reads.attempts(id, last?.attempt ?? 0, limit));
    for await (const row of rows) yield this.views.describeAttempt(row);
  }

  /** Its own only, since a child may be about somebody else. */
  private async *eventsOf(task: TaskRef, numbers: number[]): AsyncGenerator<object> {
    for (const chunk of inChunks(numbers, limit)) {
      const events = await this.events.numbered(task, chunk);
      for (const { type, attempt, at, data } of events) {
        yield { type, attempt, at, data: JSON.parse(data) as unknown };
      }
    }
  }

  private async *artifactsOf(id: string): AsyncGenerator<object> {
    for await (const row of everyRow<ArtifactRow>((last) =>
      this.artifacts.list(id, { cursor: last?.name, limit }),
    )) {
      const { name, size, contentType, createdAt } = row;
      yield { name, size, contentType, createdAt, base64: new Bytes(this.artifacts.read(row)) };
    }
  }

  private async *memoriesOf({ tenant, subject }: Subject): AsyncGenerator<object> {
    for (const shelf of await this.shelves.ofTenant(tenant)) {
      yield* everyItem((cursor) =>
        this.memories.list(shelf, {
          subject,
          order: 'oldest',
          limit,
          cursor: cursor ? Number(cursor) : undefined,
        }),
      );
    }
  }
}
