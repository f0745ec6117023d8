import { Injectable } from '@nestjs/common';
import { type EntityManager, In, type SelectQueryBuilder } from 'typeorm';
import { v7 as uuidv7 } from 'uuid';
import type { Filter, PageQuery } from '#protocol';
import { Database } from '../storage/index.js';
import { TaskRow } from './task.entity.js';

type TenantFilter = Filter & { tenant: string };
type Found = Pick<TaskRow, 'id' | 'rootId'>;

function matching(manager: EntityManager, filter: TenantFilter): SelectQueryBuilder<TaskRow> {
  const { tenant, state, agent, rootId, parentId, label = [] } = filter;
  const search = manager.createQueryBuilder(TaskRow, 'task').select('task.id', 'id').where({ tenant });
  if (state) search.andWhere({ state: In(state) });
  if (agent) search.andWhere({ agent });
  if (parentId) search.andWhere({ parentId });
  // Spelled out so that each half has an index.
  if (rootId)
    search.andWhere('(task.id = :rootId OR (task.rootId = :rootId AND task.parentId IS NOT NULL))', {
      rootId,
    });
  for (const [index, text] of label.entries()) {
    const split = text.search(/[=:]/);
    const wanted = JSON.stringify({ [text.slice(0, split)]: text.slice(split + 1) });
    search.andWhere(`task.labels <> '{}' AND task.labels @> :label${index}`, { [`label${index}`]: wanted });
  }
  return search;
}

/** Finds tasks by what a caller asks for. */
@Injectable()
export class TaskSearch {
  constructor(private readonly database: Database) {}

  /** The ids that match, newest first, with the size of their payloads. */
  newest(filter: TenantFilter, { cursor, limit }: PageQuery): Promise<{ id: string; bytes: number }[]> {
    return this.database.orm((manager) => {
      const search = matching(manager, filter)
        .addSelect(
          '(SELECT sum(octet_length(data))::int FROM godmode.payloads WHERE task_id = task.id)',
          'bytes',
        )
        .orderBy('task.id', 'DESC')
        .limit(limit);
      if (cursor) search.andWhere('task.id < :cursor', { cursor });
      return search.getRawMany<{ id: string; bytes: number }>();
    });
  }

  /** All that match now, oldest first. Tasks that are made meanwhile are left out, so that it ends. */
  async *pages(filter: TenantFilter, limit: number): AsyncGenerator<Found[]> {
    // Another replica's clock may be a little ahead.
    const end = uuidv7({ msecs: Date.now() + 1000 });
    let page: Found[] = [];
    do {
      page = await this.oldest(filter, { limit, cursor: page.at(-1)?.id }, ['task.id < :end', { end }]);
      if (page.length > 0) yield page;
    } while (page.length === limit);
  }

  /** Oldest first. */
  descendantsOf({ id, rootId, tenant }: TaskRow, page: PageQuery): Promise<Found[]> {
    const isBelow = 'task.rootId = :rootId AND task.parentId IS NOT NULL AND :id = ANY (task.ancestors)';
    return this.oldest({ tenant }, page, [isBelow, { id, rootId }]);
  }

  private oldest(
    filter: TenantFilter,
    { cursor, limit }: PageQuery,
    condition: [string, object],
  ): Promise<Found[]> {
    return this.database.orm((manager) => {
      const search = matching(manager, filter)
        .addSelect('task.rootId', 'rootId')
        .andWhere(...condition);
      if (cursor) search.andWhere('task.id > :cursor', { cursor });
      return search.orderBy('task.id').limit(limit).getRawMany<Found>();
    });
  }
}
