export const call = (name, given = {}) => ({ name, arguments: given });
export const resultsIn = ({ messages }) =>
  messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
/** Gives each reply in turn, going by the conversation, so that a call which is made again gets the same. */
export const inTurn =
  (...replies) =>
  (request) =>
    replies[request.messages.filter(({ role }) => role === 'assistant').length] ??
    resultsIn(request).join(' | ');
