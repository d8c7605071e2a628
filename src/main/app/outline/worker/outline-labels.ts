import { once } from '../../../common/control/once';
import type { Work } from '../../../common/control/work';
import { keyOf } from '../../../common/digest';
import { cornersOf, type LabeledObject } from '../../../domain/labels/box';
import { edgesOn, isOutlined, shapeOf } from '../../../domain/labels/coverings';
import type { Label } from '../../../domain/labels/label';
import type { MaskSize } from '../../../domain/labels/mask';
import { areaOf, combined, edgesOf, maskOf } from '../../../domain/labels/run-lengths';
import { SAM } from '../../../domain/machine/model';
import { loadDecoder } from '../../../features/sam/sam';
import type { LabeledItem } from '../../../store/labels';
import type { Project } from '../../../store/project';
import { encodeItem } from './embeddings';

/** Each item's label, with a mask in each box. Those that were made before a stop, or for a preview, are kept. */
export async function outlineLabels(
  { cache }: Project,
  { items }: { items: LabeledItem[] },
  work: Work,
): Promise<Label[]> {
  const [advance, decoder, labels] = [
    work.stage('Outlining the boxes', items.length),
    once(loadDecoder),
    [] as Label[],
  ];
  for (const item of items) {
    const [size, embedding] = [[item.height, item.width] as MaskSize, once(() => encodeItem(item))];
    const objects: LabeledObject[] = [];
    for (const object of item.label.objects) {
      const { box } = object;
      const outlined = () =>
        cache.remember(keyOf(SAM.name, item.hash, box), async () => {
          const proposal = await (await decoder())(await embedding(), { box, clicks: [] }, size);
          // A person has said that the object ends at its box.
          const edges = combined(edgesOf(proposal), 'intersection', edgesOn(size, { box }));
          return areaOf(edges) > 0 ? shapeOf(maskOf(edges, size)) : { box, outline: [cornersOf(box).flat()] };
        });
      objects.push(isOutlined(object) ? object : { ...object, ...(await outlined()) });
    }
    labels.push({ tags: [], objects });
    await advance();
  }
  return labels;
}
