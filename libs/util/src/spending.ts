interface Spending {
  usd: number | null;
  tokens: number | null;
  spentUsd: number;
  spentTokens: number;
}

const dollars = (usd: number) => `$${usd.toFixed(2)}`;
const count = (tokens: number) => tokens.toLocaleString('en');

/** Such as "$0.12 of $2.00, 5,300 of 1,000,000 tokens". */
export function describeSpending({ usd, tokens, spentUsd, spentTokens }: Spending): string {
  const parts = [
    usd !== null && `${dollars(spentUsd)} of ${dollars(usd)}`,
    tokens !== null && `${count(spentTokens)} of ${count(tokens)} tokens`,
  ];
  return parts.filter(Boolean).join(', ');
}
