import { boundsOf, pointsOf } from '../../domain/labels/box';
import { numberIn } from '../../domain/values/numbers';
import { unbounded, unknownShape, type Mark } from '../boxes/marks';
import type { Size } from '../boxes/place';
import { boxAround, boxAt, boxBetween, ellipseAt, radiansOf, rotated } from '../boxes/shapes';
import type { XmlElement } from '../files/xml';
import { maskOfCrop } from '../masks/cropped-runs';

const CUBOID = ['tl1', 'bl1', 'tr1', 'br1', 'tl2', 'bl2', 'tr2', 'br2'].flatMap((corner) => [
  `x${corner}`,
  `y${corner}`,
]);
const ENCLOSING = ['box', 'polygon', 'ellipse', 'mask', 'cuboid'];

/** The shapes of one image or frame. Points, lines and skeletons that are grouped with a box are parts of it. */
export function cvatMarks(shapes: Pick<XmlElement, 'name' | 'attributes'>[], size: Size | undefined): Mark[] {
  const boxed = new Set(
    shapes.flatMap(({ name, attributes }) => (ENCLOSING.includes(name) && attributes.group_id) || []),
  );
  return shapes.map(({ name: kind, attributes }) => {
    const { label = '', points = '', rotation = '0', group_id: group = '' } = attributes;
    const values = (...names: string[]): number[] => names.map((name) => numberIn(attributes[name]));
    switch (kind) {
      case 'box':
        return rotated(boxBetween(label, values('xtl', 'ytl', 'xbr', 'ybr')), numberIn(rotation));
      case 'polygon':
        return boxAround(label, [points.split(/[;,]/).map(Number)]);
      case 'ellipse': {
        const [middle, radii] = pointsOf(values('cx', 'cy', 'rx', 'ry'));
        return ellipseAt(label, middle, radii, radiansOf(numberIn(rotation)));
      }
      case 'mask': {
        const object = boxAt(label, values('left', 'top', 'width', 'height'));
        const mask = size && maskOfCrop((attributes.rle ?? '').split(',').map(Number), object.box, size);
        return mask ? { ...object, mask } : object;
      }
      case 'cuboid':
        return { class: label, box: boundsOf(pointsOf(values(...CUBOID))) };
      case 'points':
      case 'polyline':
      case 'skeleton':
        return unbounded(kind, { isPart: boxed.has(group) });
      default:
        return unknownShape(kind);
    }
  });
}
