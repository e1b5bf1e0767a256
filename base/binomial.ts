/** The chance of each value from -eta to eta under the centred binomial distribution. */
export function centredBinomial(eta: number): number[] {
  let row = [1];
  for (let coin = 0; coin < 2 * eta; coin++)
    row = [...row, 0].map((chance, at) => (chance + (row[at - 1] ?? 0)) / 2);
  return row;
}
