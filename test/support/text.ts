/** A task's text, from its events: what no reset has taken back. */
export function textOf(events) {
  let pieces = [];
  for (const { id, type, data } of events) {
    if (type === 'text') pieces.push({ id, text: data.text });
    if (type === 'reset') pieces = pieces.filter((piece) => Number(piece.id) <= Number(data.after));
  }
  return pieces.map((piece) => piece.text).join('');
}
