import { greatest } from 'd3-array';
import { edgesOn, shapeOf, unionOf } from '../../../main/domain/labels/coverings';
import { BACKGROUND } from '../../../main/domain/labels/mask';
import type { ObjectFault } from '../../../main/domain/labels/object-faults';
import { areaOf, combined, maskOf, type Edges } from '../../../main/domain/labels/run-lengths';
import type { Trial } from '../../../main/learning/patches/object-head';
import { byClass, gridOf } from '../overlaps';

/** As a share of the image. The model's word counts half on what is this small. */
const SMALL = 0.003;
/** A mask that overlaps the model's by this much is as near as the model can tell. */
const CLOSE = 0.8;

/** Each of the label's objects that the model sees otherwise, and each class that it finds where the label has none. */
export function maskFaults({ truth: label, found }: Trial): ObjectFault[] {
  const size = gridOf(label);
  const things = label.objects.filter((object) => object.class !== BACKGROUND);
  const labeled = byClass({ tags: [], objects: things }, size);
  const covered = unionOf([...labeled.values()]);
  const given = found.objects.map((object) => ({ ...object, edges: edgesOn(size, object) }));
  const shared = (one: Edges, other: Edges): number => areaOf(combined(one, 'intersection', other));
  const trustIn = (edges: Edges): number => areaOf(edges) / (areaOf(edges) + SMALL * size[0] * size[1]);

  const doubted = things.flatMap((object): ObjectFault | [] => {
    const edges = edgesOn(size, object);
    const most = greatest(given, (other) => shared(other.edges, edges));
    if (!most || most.class === object.class || areaOf(edges) === 0) return [];
    const sureness = (most.score * trustIn(edges) * shared(most.edges, edges)) / areaOf(edges);
    return { kind: 'wrongClasses', box: object.box, found: most.class, labeled: object.class, sureness };
  });
  const unmet = given.flatMap(({ class: name, edges, score }): ObjectFault | [] => {
    const [own, bare] = [labeled.get(name) ?? [], combined(edges, 'difference', covered)];
    const [both, trust] = [shared(own, edges), score * trustIn(edges)];
    if (areaOf(edges) === 0) return [];
    if (both === 0) {
      const { box } = shapeOf(maskOf(bare, size));
      return { kind: 'missingObjects', box, found: name, sureness: (trust * areaOf(bare)) / areaOf(edges) };
    }
    const overlap = both / (areaOf(own) + areaOf(edges) - both);
    return {
      kind: 'looseObjects',
      box: shapeOf(maskOf(own, size)).box,
      found: name,
      sureness: trust * (1 - overlap / CLOSE),
    };
  });
  return [...doubted, ...unmet].filter(({ sureness }) => sureness > 0.1);
}
