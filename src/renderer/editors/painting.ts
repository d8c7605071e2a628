// What a stroke, a polygon or a proposed mask does to a label. A pixel belongs to one object.
import {
  BACKGROUND,
  combined,
  edgesOn,
  maskOf,
  shapeOf,
  unionOf,
  type Edges,
  type LabeledObject,
  type MaskSize,
  type Prompt,
  type Shape,
} from '../../main/api/contract';

export interface Painting {
  kind: 'paint';
  /** `over` takes the pixels from other objects, and `behind` leaves them theirs. */
  mode: 'over' | 'behind' | 'erase';
  shape: Shape;
  /** The image's. */
  size: MaskSize;
  /** The class, if it starts an object. It does if none is chosen, or if it `isNew`. */
  name: string;
  isNew?: boolean;
  /** What the shape was proposed for. */
  prompt?: Prompt;
  drag?: number;
}

/** The eraser takes from the chosen object, or with none, from all. An object that is left with no pixel is gone. */
export function painted(
  objects: LabeledObject[],
  chosen: number | undefined,
  { mode, shape, size, name }: Painting,
): { objects: LabeledObject[]; chosen: number | undefined } {
  const [given, before] = [edgesOn(size, shape), objects.map((object) => edgesOn(size, object))];
  const background = objects.findIndex((object) => object.class === BACKGROUND);
  const others = before.filter((_, place) => place !== chosen && place !== background);
  const area = mode === 'behind' ? combined(given, 'difference', unionOf(others)) : given;

  const after = before.map((edges, place) => {
    if (mode !== 'erase') return combined(edges, place === chosen ? 'union' : 'difference', area);
    const isErased = chosen === undefined ? place !== background : place === chosen;
    if (isErased) return combined(edges, 'difference', area);
    // Where the background has a mask, what is left bare would count as unlabeled.
    const freed = place === background ? (chosen === undefined ? unionOf(others) : before[chosen]) : [];
    return combined(edges, 'union', combined(freed, 'intersection', area));
  });

  const redrawn = (object: LabeledObject, was: Edges, now: Edges): LabeledObject | undefined => {
    if (now.length === was.length && now.every((edge, place) => edge === was[place])) return object;
    return now.length > 0 ? { ...object, outline: undefined, ...shapeOf(maskOf(now, size)) } : undefined;
  };
  const all = objects.map((object, place) => redrawn(object, before[place], after[place]));
  const starts = chosen === undefined && mode !== 'erase' && area.length > 0;
  if (starts) all.push(redrawn({ ...shape, class: name }, given, area));
  const [kept, own] = [
    all.filter((object) => object !== undefined),
    starts ? all.at(-1) : all[chosen ?? NaN],
  ];
  return { objects: kept, chosen: own && kept.indexOf(own) };
}
