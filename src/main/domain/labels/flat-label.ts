// A label as the commands print it in JSON, where released fields never change.
import { z } from 'zod';
import { Box, LabeledObject } from './box';
import { classesOf, type Label } from './label';

export const FlatLabel = z.object({
  /** All that it names. */
  classes: z.array(z.string()),
  boxes: z.array(
    Box.extend({
      class: z.string(),
      polygons: LabeledObject.shape.outline,
      mask: LabeledObject.shape.mask,
      crowd: LabeledObject.shape.crowd,
    }),
  ),
});
export type FlatLabel = z.infer<typeof FlatLabel>;

export function toFlatLabel(label: Label): FlatLabel {
  return {
    classes: classesOf(label),
    boxes: label.objects.map(({ class: name, box, outline, mask, crowd }) => ({
      class: name,
      ...box,
      polygons: outline,
      mask,
      crowd,
    })),
  };
}

export function fromFlatLabel({ classes, boxes }: FlatLabel): Label {
  return {
    tags: boxes.length > 0 ? [] : classes,
    objects: boxes.map(({ class: name, polygons, mask, crowd, ...box }) => ({
      class: name,
      box,
      outline: polygons,
      mask,
      crowd,
    })),
  };
}
