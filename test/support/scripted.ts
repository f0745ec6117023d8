/** The source of an agent that runs the JavaScript it is sent, with `ctx` and a `state` that lasts as it does. */
export function scriptedAgent(fields) {
  return `
    const state = {};
    const AsyncFunction = (async () => {}).constructor;
    const run = ({ code }, ctx) => new AsyncFunction('ctx', 'state', 'require', code)(ctx, state, require);
    export default { ...${JSON.stringify(fields)}, run };`;
}

export const script = (agent, code, rest = {}) => ({
  agent,
  input: { code },
  retry: { attempts: 1 },
  ...rest,
});
