import { parse } from 'node:querystring';
import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { WebSocketServer } from 'ws';
import { z } from 'zod';
import { LIMITS, roomNameSchema, roomSocketQuerySchema } from '#protocol';
import { parseRequest } from '#validation/parse';
import { assertAccess, Sockets, tenantFor, type Upgrade } from '../../../access/index.js';
import { Seat } from './seat.js';
import { Visits } from './visits.js';

const pathSchema = z.object({ name: roomNameSchema });

/** Accepts rooms' WebSockets. A browser cannot read a refused upgrade, so all but a want of rights is said in a frame. */
@Injectable()
export class RoomGateway implements BeforeApplicationShutdown {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LIMITS.payloadBytes });
  private readonly stays = new Map<Seat, Promise<unknown>>();

  constructor(
    private readonly visits: Visits,
    sockets: Sockets,
  ) {
    sockets.serve(/^\/v1\/rooms\/([^/]+)\/socket$/, (upgrade) => this.accept(upgrade));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.server.close();
    for (const seat of this.stays.keys()) seat.drop();
    await Promise.all(this.stays.values());
    for (const socket of this.server.clients) socket.terminate();
  }

  private accept({ request, socket, head, caller, params: [asked] }: Upgrade): void {
    assertAccess(caller, 'read', { admits: ['room'], room: asked });
    const query = { ...parse(new URL(request.url ?? '', 'ws://host').search.slice(1)) };
    const tenant = tenantFor(caller, typeof query.tenant === 'string' ? query.tenant : undefined);

    const host = async (seat: Seat) => {
      const { name } = parseRequest(pathSchema, { name: asked });
      const terms = parseRequest(roomSocketQuerySchema, query);
      await this.visits.host(seat, { ...terms, caller, room: { tenant, name } });
    };
    this.server.handleUpgrade(request, socket, head, (webSocket) => {
      const seat = new Seat(webSocket);
      const stay = host(seat).catch((error: unknown) => seat.refuse(error));
      this.stays.set(
        seat,
        stay.then(() => this.stays.delete(seat)),
      );
    });
  }
}
