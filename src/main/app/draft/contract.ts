import { oc } from '@orpc/contract';
import { z } from 'zod';
import { Comparison, Draft } from '../../domain/batches/batch';
import { Decided, Decision, DecisionLists, ListsDecided } from '../../domain/batches/constraints';
import { Limit, SelectRequest, StrategyInfo, withOneLimit } from '../../domain/batches/selection';
import { NamedItem } from '../../domain/items/item';
import { job } from '../../domain/jobs';
import { InProject, OnItems, path } from '../../domain/values/fields';

export const draftContract = {
  strategies: oc.output(z.array(StrategyInfo)),
  /** Finds a slip in a request at once, before it can cost a scan of the pool. */
  checkSelection: oc.input(SelectRequest).output(z.void()),
  select: job(Draft).input(SelectRequest),
  draft: oc.input(InProject).output(Draft.nullable()),
  moveBudget: oc.input(withOneLimit(InProject.extend(Limit.shape))).output(z.void()),
  compareBatch: job(Comparison).input(InProject),
  /** Null takes a decision away. The draft refills. */
  decide: job(Decided).input(OnItems.extend({ decision: Decision.nullable() })),
  restOfBursts: oc.input(OnItems).output(z.array(NamedItem)),
  /** The draft does not refill: select again. */
  decideByLists: job(ListsDecided).input(InProject.extend(DecisionLists.shape)),
  saveRanking: job(z.object({ file: z.string() })).input(InProject.extend({ out: path('file') })),
};
