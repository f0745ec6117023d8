import { Injectable } from '@nestjs/common';
import type { Manifest, Member, AllocationReply, Tender } from '#protocol';
import { groupBy } from '#util/group-by';
import {
  type Advice,
  Catalog,
  type Choice,
  Fleet,
  isHealthy,
  type Placement,
  RoutingAdviser,
  runningOf,
  slotsOf,
  sumOf,
} from '../../fleet/index.js';
import { Consultations, type Setting, type Silence } from './consultations.js';
import { afterAuction, afterLeader, type Word } from './verdicts.js';

function tenderOf({ request }: Choice): Tender {
  const { needs = [], input, tenant, labels = {}, priority = 0 } = request;
  return { needs, input, tenant, labels, priority };
}

const wordOn = (answer: AllocationReply[] | Silence, index: number): Word =>
  typeof answer === 'string' ? { silence: answer } : { opinion: answer[index] };

/** Lets agents have a say in routing: by their bids, or as the leader of a cluster. */
@Injectable()
export class Allocator implements RoutingAdviser {
  constructor(
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly consultations: Consultations,
  ) {}

  async advise(choices: Choice[], parentSpan: string | undefined): Promise<Map<Choice, Advice>> {
    const groups = groupBy(choices, ({ request }) =>
      JSON.stringify([request.tenant, request.cluster, request.allocation]),
    );
    const advised = [...groups.values()].map((group) => {
      const { tenant, cluster, allocation } = group[0].request;
      const setting = { tenant, cluster, parentSpan };
      return allocation === 'auction' ? this.auction(group, setting) : this.askLeader(group, setting);
    });
    return new Map((await Promise.all(advised)).flat());
  }

  private async auction(choices: Choice[], setting: Setting): Promise<[Choice, Advice][]> {
    const bidders = new Set(choices.flatMap(({ candidates }) => candidates));
    const words = new Map<Manifest, Map<Choice, Word>>();
    await Promise.all(
      [...bidders].map(async (bidder) => {
        const open = choices.filter(({ candidates }) => candidates.includes(bidder));
        const said = await this.bidsOf(bidder, open, setting);
        words.set(bidder, new Map(open.map((choice, index) => [choice, said(index)])));
      }),
    );
    return choices.map((choice) => {
      const heard = choice.candidates.map((bidder): [string, Word] => [
        bidder.name,
        words.get(bidder)?.get(choice) ?? { opinion: null },
      ]);
      return [choice, afterAuction(new Map(heard))];
    });
  }

  private async bidsOf(
    bidder: Manifest,
    choices: Choice[],
    setting: Setting,
  ): Promise<(index: number) => Word> {
    if (!bidder.handlers.bid) return () => ({ silence: 'has no bid()' });
    if (this.placementsOf(bidder, setting).length === 0) return () => ({ silence: 'is offline' });
    const tenders = choices.map((choice) => ({ task: tenderOf(choice) }));
    const answer = await this.consultations.ask(bidder, 'bid', tenders, setting);
    return (index) => wordOn(answer, index);
  }

  /** Of several, the first by name leads. Every replica finds the same one, with nothing to elect. */
  private async askLeader(choices: Choice[], setting: Setting): Promise<[Choice, Advice][]> {
    const { cluster = '' } = setting;
    const manifests = this.catalog.all().map(({ manifest }) => manifest);
    const leader = manifests.find(
      (agent) => agent.handlers.lead && this.placementsOf(agent, setting).length > 0,
    );
    if (!leader) {
      const why = `The cluster "${cluster}" has no leader online, so the supervisor chose.`;
      return choices.map((choice) => [choice, { why }]);
    }

    const matters = choices.map((choice) => ({
      task: tenderOf(choice),
      members: choice.candidates.flatMap((agent) => this.memberOf(agent, setting) ?? []),
    }));
    const answer = await this.consultations.ask(leader, 'lead', matters, setting);
    return choices.map((choice, index) => {
      const members = matters[index]?.members.map(({ name }) => name) ?? [];
      return [choice, afterLeader(leader.name, cluster, members, wordOn(answer, index))];
    });
  }

  private memberOf(agent: Manifest, setting: Setting): Member | undefined {
    const placements = this.placementsOf(agent, setting);
    if (placements.length === 0) return undefined;
    const { name, capabilities } = agent;
    return { name, capabilities, slots: sumOf(placements, slotsOf), running: sumOf(placements, runningOf) };
  }

  /** Where it could take a task now. */
  private placementsOf({ name }: Manifest, { cluster = '' }: Setting): Placement[] {
    return this.catalog.get(name)?.paused ? [] : this.fleet.placements(name, cluster).filter(isHealthy);
  }
}
