// No name leaves this file: both sources are its own.
import { HostResolver } from './host-resolver.js';

const FROM_SYSTEM = [{ address: '127.0.0.9', family: 4 }];

/** Each answer is a list of addresses, or an error's code. */
function resolverWith(v4, v6) {
  const giving = (answer) => async () => {
    if (Array.isArray(answer)) return answer;
    throw Object.assign(new Error(answer), { code: answer });
  };
  const askedOfSystem = [];
  const { resolve } = new HostResolver(['hooks.test'], {
    dns: () => ({ resolve4: giving(v4), resolve6: giving(v6) }),
    async system(host) {
      askedOfSystem.push(host);
      return FROM_SYSTEM;
    },
  });
  return { resolve, askedOfSystem };
}

test("the name servers' addresses are used, even if they answer for only one family", async () => {
  const [v4, v6] = [
    { address: '127.0.0.1', family: 4 },
    { address: '::1', family: 6 },
  ];
  expect(await resolverWith(['127.0.0.1'], ['::1']).resolve('shop.test')).toEqual([v4, v6]);
  expect(await resolverWith(['127.0.0.1'], 'ETIMEOUT').resolve('shop.test')).toEqual([v4]);
  expect(await resolverWith('ENODATA', ['::1']).resolve('shop.test')).toEqual([v6]);
});

test.each(['ETIMEOUT', 'ESERVFAIL'])(
  "a name that gives %s never holds the system's resolver",
  async (code) => {
    const { resolve, askedOfSystem } = resolverWith('ENODATA', code);
    await expect(resolve('dead.test')).rejects.toMatchObject({ code });
    expect(askedOfSystem).toEqual([]);
  },
);

test.each(['ENOTFOUND', 'ECONNREFUSED'])('after %s, the system may still know the name', async (code) => {
  expect(await resolverWith(code, code).resolve('hooks.shop.test')).toEqual(FROM_SYSTEM);
});

test.each(['localhost', 'hooks', 'hooks.test'])(
  "%s is the operator's, and needs no name server",
  async (host) => {
    expect(await resolverWith(['127.0.0.1'], 'ETIMEOUT').resolve(host)).toEqual(FROM_SYSTEM);
  },
);
