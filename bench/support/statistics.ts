import { deviation, mean } from 'd3-array';

export function correlation(a: number[], b: number[]): number {
  const standardised = (values: number[]): number[] => {
    const [centre = 0, spread = 1] = [mean(values), deviation(values)];
    return values.map((value) => (value - centre) / spread);
  };
  const [x, y] = [standardised(a), standardised(b)];
  return x.reduce((sum, value, i) => sum + value * y[i], 0) / (a.length - 1);
}
