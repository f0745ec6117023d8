// Discord's gateway, version 10: Hello, heartbeats, Identify, and Resume with a replay of what was missed.
import { randomUUID } from 'node:crypto';
import { WebSocketServer } from 'ws';

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, invalidSession: 9, hello: 10, ack: 11 };
const GUILD_MESSAGES = 1 << 9;
const MESSAGE_CONTENT = 1 << 15;

export class Gateway {
  identifies = 0;
  resumes = 0;
  #sessions = new Map();
  #discord;
  #sockets;

  constructor(discord, server) {
    this.#discord = discord;
    this.#sockets = new WebSocketServer({ server }).on('connection', (socket) => this.#greet(socket));
  }

  dispatch(type, data) {
    for (const session of this.#sessions.values()) {
      if (type !== 'MESSAGE_CREATE') this.#deliver(session, type, data);
      else if (session.intents & GUILD_MESSAGES) {
        this.#deliver(session, type, session.intents & MESSAGE_CONTENT ? data : { ...data, content: '' });
      }
    }
  }

  /** Closes every socket. Unless `resumable`, what is dispatched before the next Identify reaches nobody. */
  close(code, { resumable = true } = {}) {
    for (const socket of this.#sockets.clients) socket.close(code);
    if (!resumable) this.#sessions.clear();
  }

  stop() {
    for (const socket of this.#sockets.clients) socket.terminate();
    this.#sockets.close();
  }

  #greet(socket) {
    const send = (frame) => socket.send(JSON.stringify({ s: null, t: null, d: null, ...frame }));
    socket.on('error', () => {});
    socket.on('message', (text) => {
      const { op, d } = JSON.parse(text);
      if (op === OP.heartbeat) send({ op: OP.ack });
      else if (op === OP.identify) this.#identify(socket, d);
      else if (op === OP.resume && !this.#resume(socket, d)) send({ op: OP.invalidSession, d: false });
    });
    send({ op: OP.hello, d: { heartbeat_interval: 41_250 } });
  }

  #identify(socket, { token, intents }) {
    const { bot, guild, gatewayUrl, allowsContent } = this.#discord;
    this.identifies++;
    if (token !== this.#discord.token) return socket.close(4004, 'Authentication failed.');
    if (intents & MESSAGE_CONTENT && !allowsContent) return socket.close(4014, 'Disallowed intent(s).');

    const session = { id: randomUUID(), socket, intents, events: [] };
    this.#sessions.set(session.id, session);
    this.#deliver(session, 'READY', {
      v: 10,
      user: bot,
      guilds: [{ id: guild.id, unavailable: true }],
      session_id: session.id,
      resume_gateway_url: gatewayUrl,
      shard: [0, 1],
      application: { id: bot.id, flags: 0 },
    });
    this.#deliver(session, 'GUILD_CREATE', guild);
  }

  #resume(socket, { session_id, seq }) {
    const session = this.#sessions.get(session_id);
    if (!session) return false;
    this.resumes++;
    session.socket = socket;
    for (const event of session.events.slice(seq)) socket.send(event);
    this.#deliver(session, 'RESUMED', {});
    return true;
  }

  #deliver({ socket, events }, type, data) {
    events.push(JSON.stringify({ op: OP.dispatch, s: events.length + 1, t: type, d: data }));
    if (socket.readyState === socket.OPEN) socket.send(events.at(-1));
  }
}
