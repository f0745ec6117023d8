import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/index.js';

export interface CollectionOwner {
  tenant: string;
  agent: string;
}

/** All that one agent remembers for one tenant, or a tenant's shared knowledge. The schema calls it a collection. */
export interface Collection extends CollectionOwner {
  id: number;
  /** The number of the next memory. Numbers are never used again. */
  nextSeq: number;
  count: number;
  /** The total length of its memories, in words. */
  words: number;
  lastStamp: number;
  vectorModel: string | null;
  vectorSize: number | null;
}

export const SELECT_COLLECTION = `
  SELECT id, tenant, agent, next_seq AS "nextSeq", count, words, last_stamp AS "lastStamp",
         vector_model AS "vectorModel", vector_size AS "vectorSize"
  FROM godmode.memory_shelves`;

const FIND = {
  name: 'find collections',
  text: `${SELECT_COLLECTION} WHERE tenant = $1 AND agent = ANY ($2)`,
};
const OF_TENANT = { name: 'collections of a tenant', text: `${SELECT_COLLECTION} WHERE tenant = $1` };
const CREATE = {
  name: 'create collection',
  text: 'INSERT INTO godmode.memory_shelves (tenant, agent) VALUES ($1, $2) ON CONFLICT DO NOTHING',
};

@Injectable()
export class CollectionStore {
  constructor(private readonly database: Database) {}

  /** An agent that has never remembered anything has no collection. */
  of(tenant: string, agents: string[]): Promise<Collection[]> {
    return this.database.run<Collection>(FIND, [tenant, agents]);
  }

  async find({ tenant, agent }: CollectionOwner): Promise<Collection | undefined> {
    const [collection] = await this.of(tenant, [agent]);
    return collection;
  }

  ofTenant(tenant: string): Promise<Collection[]> {
    return this.database.run<Collection>(OF_TENANT, [tenant]);
  }

  /** A new collection is committed before anything is stored in it, so that an erasure cannot overlook it. */
  async findOrCreate(owner: CollectionOwner): Promise<Collection> {
    const collection = await this.find(owner);
    if (collection) return collection;
    await this.database.run(CREATE, [owner.tenant, owner.agent]);
    return this.findOrCreate(owner);
  }
}
