declare module 'jstat' {
  const jStat: {
    studentt: { inv(probability: number, degreesOfFreedom: number): number };
    hypgeom: { cdf(most: number, population: number, marked: number, drawn: number): number };
    binomial: { cdf(most: number, trials: number, chance: number): number };
    gamma: { cdf(value: number, shape: number, scale: number): number };
  };
  export default jStat;
}
