import { oc } from '@orpc/contract';
import { z } from 'zod';
import { InProject, wholeNumber } from '../../domain/fields';
import { Rehearsal } from '../../domain/rehearsal';
import { job } from './jobs';

export const rehearse = {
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
