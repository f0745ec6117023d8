// Peers that share work with nobody to hand it out. All hear of each parcel, and exactly one claims it.
//   npx godmode channels publish parcels.north '{"id": "p-1"}'
//   npx godmode channels tail board.deliveries
import { defineAgent, type Delivered } from 'godmode/sdk';

const courier = (name: string) =>
  defineAgent({
    name,
    description: 'Delivers the parcels that it is first to claim.',
    on: {
      async 'parcels.*'({ data }: Delivered<{ id: string }>, ctx) {
        if (!(await ctx.claim('take it', `parcel ${data.id}`))) return;
        ctx.log(`Delivering ${data.id}`);
        await ctx.board.update<Record<string, number>>('count it', 'deliveries', (counts = {}) => ({
          ...counts,
          [name]: (counts[name] ?? 0) + 1,
        }));
      },
    },
  });

export default ['bike-courier', 'van-courier'].map(courier);
