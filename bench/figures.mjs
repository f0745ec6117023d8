export function percentile(values, rank) {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * rank) / 100) - 1];
}

export async function timed(action) {
  const began = performance.now();
  await action();
  return performance.now() - began;
}

export function printVerdicts(targets) {
  for (const { target, ratio, atLeast = 0, atMost = Infinity } of targets) {
    const verdict = ratio >= atLeast && ratio <= atMost ? 'met   ' : 'MISSED';
    console.log(`${verdict} ${ratio.toFixed(2)}×  ${target}`);
  }
}
