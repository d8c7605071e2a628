import { oc } from '@orpc/contract';
import { z } from 'zod';
import { InProject } from '../../domain/fields';
import { Status } from '../../domain/status';

export const project = {
  create: oc.input(InProject).output(Status),
  /** Returns the project's folder. */
  noteOpened: oc.input(InProject).output(z.string()),
  status: oc.input(InProject).output(Status),
};
