export function percentile(values, rank) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
}

export async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}
