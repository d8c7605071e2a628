import type Big from 'big.js';
import { amountsIn } from '../domain/amounts';
import { UserError } from './errors';

export function readAmounts(texts: string[], nameOf: (place: number) => string): Big[] {
  return amountsIn(texts, nameOf, UserError);
}
