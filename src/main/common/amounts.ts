import type Big from 'big.js';
import { amountsIn } from '../domain/values/amounts';
import { UserError } from './messages/errors';

export function readAmounts(texts: string[], nameOf: (place: number) => string): Big[] {
  return amountsIn(texts, nameOf, UserError);
}
