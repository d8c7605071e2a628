import { oc } from '@orpc/contract';
import { z } from 'zod';
import { InProject, OnItems } from '../../domain/fields';
import { Annotation, Catalogue, Item, Marks } from '../../domain/item';
import { PredictionColumns } from '../../domain/prediction';

export const browse = {
  catalogue: oc.input(InProject).output(Catalogue),
  marks: oc.input(InProject).output(Marks),
  images: oc.input(OnItems).output(z.array(Item)),
  annotations: oc.input(OnItems).output(z.array(Annotation)),
  predictions: oc.input(InProject).output(PredictionColumns),
  /** The one image that each name means, as in a table of labels. */
  findImages: oc.input(InProject.extend({ names: z.array(z.string()) })).output(z.array(Item)),
};
