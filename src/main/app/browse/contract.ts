import { oc } from '@orpc/contract';
import { z } from 'zod';
import { PackedAttribute } from '../../domain/attributes/attribute';
import { Catalogue, Marks, NamedItem } from '../../domain/items/item';
import { Annotation, PredictionColumns } from '../../domain/labels/prediction';
import { Id, InProject, OnItems } from '../../domain/values/fields';

export const browseContract = {
  catalogue: oc.input(InProject).output(Catalogue),
  marks: oc.input(InProject).output(Marks),
  images: oc.input(OnItems).output(z.array(NamedItem)),
  /** All the frames of an item's clip, in their order. */
  frames: oc.input(InProject.extend({ id: Id })).output(z.array(NamedItem)),
  attributes: oc.input(InProject).output(z.array(PackedAttribute)),
  /** With `side`, their masks are no larger than that, which is enough for a thumbnail. */
  annotations: oc.input(OnItems.extend({ side: z.int().positive().optional() })).output(z.array(Annotation)),
  predictions: oc.input(InProject).output(PredictionColumns),
  /** The one image that each name means, as in a table of labels. */
  findImages: oc.input(InProject.extend({ names: z.array(z.string()) })).output(z.array(NamedItem)),
};
