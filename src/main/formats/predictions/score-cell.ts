import { numberIn } from '../../domain/values/numbers';

/** `0.93`, `0,93` or `93%`. NaN for anything else. */
export function scoreIn(cell = ''): number {
  return cell.endsWith('%') ? numberIn(cell.slice(0, -1)) / 100 : numberIn(cell);
}
