import { pathCell, toCsv } from './csv';

interface Row {
  rank: number;
  path: string;
  gain: number | null;
  forecast?: { utility: number };
}

const DIGITS = 6;

export function rankingCsv(picks: Row[]): string {
  const rounded = (value?: number | null): number | null =>
    value == null ? null : Number(value.toPrecision(DIGITS));
  return toCsv(
    ['rank', 'path', 'gain', 'predicted_utility'],
    picks.map(({ rank, path, gain, forecast }) => [
      rank,
      pathCell(path),
      rounded(gain),
      rounded(forecast?.utility),
    ]),
  );
}
