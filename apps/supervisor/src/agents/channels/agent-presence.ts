import { Injectable } from '@nestjs/common';
import { AGENT_JOINED, AGENT_LEFT } from '#protocol';
import { coalesce } from '#util/coalesce';
import { TreeTransactions } from '../../engine/index.js';
import { Catalog } from '../../fleet/index.js';
import { Database, DutyScheduler, type Duty, Hints } from '../../platform/index.js';
import { Publisher } from './publisher.js';

/** Agents belong to the fleet and channels to a tenant, so presence messages go to this tenant. */
const TENANT = 'default';

const LOCK = { name: 'lock presence', text: "SELECT pg_advisory_xact_lock(hashtext('godmode presence'))" };

// A `disconnected` worker may only be moving between replicas, so it counts. An agent that runs as Jobs needs none.
const CHANGES = {
  name: 'changes in presence',
  text: `
    WITH online AS (
      SELECT (offer->>'name') COLLATE "C" AS name FROM godmode.workers, json_array_elements(offers) offer
      WHERE state IN ('online', 'draining', 'disconnected') AND offer->>'health' = 'healthy'
      UNION SELECT name FROM godmode.agents WHERE has_job)
    (SELECT name, true AS "hasJoined" FROM (TABLE online EXCEPT TABLE godmode.present_agents) joined)
    UNION ALL (SELECT name, false FROM (TABLE godmode.present_agents EXCEPT TABLE online) gone) ORDER BY 1`,
};

const RECORD = {
  name: 'record presence',
  text: `
    WITH gone AS (DELETE FROM godmode.present_agents WHERE name = ANY ($1) RETURNING name)
    INSERT INTO godmode.present_agents SELECT unnest($1::text[]) EXCEPT TABLE gone`,
};

interface PresenceChange {
  name: string;
  hasJoined: boolean;
}

/** Publishes each agent's joining and leaving, once, however many replicas notice it. */
@Injectable()
export class AgentPresence implements Duty {
  private readonly run = coalesce(() => this.runOnce());

  constructor(
    private readonly database: Database,
    private readonly catalog: Catalog,
    private readonly publisher: Publisher,
    private readonly trees: TreeTransactions,
    hints: Hints,
    duties: DutyScheduler,
  ) {
    hints.on('registry', () => void this.tick().catch(() => undefined));
    duties.every(2000, this);
  }

  tick(): Promise<void> {
    return this.run();
  }

  private async runOnce(): Promise<void> {
    if ((await this.database.run(CHANGES)).length === 0) return;
    await this.catalog.refresh();
    await this.trees.run(async (tx) => {
      await tx.sql.run(LOCK);
      const changes = await tx.sql.run<PresenceChange>(CHANGES);
      await tx.sql.run(RECORD, [changes.map(({ name }) => name)]);
      await this.publisher.store(
        tx,
        changes.map((each) => this.publicationOf(each)),
      );
    });
  }

  private publicationOf({ name, hasJoined }: PresenceChange) {
    const { description = '', capabilities = [] } = this.catalog.get(name)?.manifest ?? {};
    const channel = hasJoined ? AGENT_JOINED : AGENT_LEFT;
    const publication = this.publisher.prepare({ tenant: TENANT, from: name }, channel, {
      name,
      description,
      capabilities,
    });
    return { ...publication, recipients: publication.recipients.filter((agent) => agent.name !== name) };
  }
}
