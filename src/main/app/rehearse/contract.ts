import { oc } from '@orpc/contract';
import { z } from 'zod';
import { job } from '../../domain/jobs';
import { Rehearsal } from '../../domain/results/rehearsal';
import { InProject, wholeNumber } from '../../domain/values/fields';

export const REHEARSED_BY_DEFAULT = ['auto', 'facility', 'margin'];

export const rehearseContract = {
  /** Null once the labels or the pool have changed. */
  lastRehearsal: oc.input(InProject).output(Rehearsal.nullable()),
  rehearse: job(Rehearsal).input(
    InProject.extend({
      strategies: z.array(z.string()).min(1, { error: 'Name a strategy to rehearse.' }).optional(),
      spoil: z.boolean().optional(),
      seed: wholeNumber('seed', 0).optional(),
    }),
  ),
};
