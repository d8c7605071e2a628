import {
  areaPath,
  BACKGROUND,
  borderPath,
  edgesOn,
  noLargerThan,
  pointsOf,
  type LabeledObject,
  type Mask,
} from '../../../main/api/contract';
import { colourOfClass } from '../../../renderer/editors/class-colours';
import type { OverlayProps } from '../../../renderer/editors/task-page';

/** In pixels. A finer mask is drawn at the first, and one that is coarser than the second has no room for a border. */
const [FINEST, BORDERED_FROM] = [1200, 240];

const drawn = new WeakMap<Mask, { area: string; border: string; scale: string }>();

function pathsOf(object: LabeledObject, mask: Mask) {
  const known = drawn.get(mask);
  if (known) return known;
  const size = noLargerThan(FINEST, mask.size);
  const edges = edgesOn(size, object);
  const paths = {
    area: areaPath(edges, size),
    border: Math.max(...size) < BORDERED_FROM ? '' : borderPath(edges, size),
    scale: `scale(${1 / size[1]} ${1 / size[0]})`,
  };
  drawn.set(mask, paths);
  return paths;
}

export function MaskShapes({ label, classes, chosen }: OverlayProps & { chosen?: number }) {
  return label.objects.map((object, place) => {
    const [{ class: name, mask, outline }, isChosen] = [object, place === chosen];
    if (name === BACKGROUND && !isChosen) return null;
    const [colour, paths] = [colourOfClass(name, classes), mask && pathsOf(object, mask)];
    return (
      <g
        key={place}
        data-mask
        data-class={name}
        fill={colour}
        fillOpacity={isChosen ? 0.55 : 0.4}
        stroke={isChosen ? '#fff' : colour}
        strokeWidth={1.5}
        strokeLinecap="square"
        transform={paths?.scale}
      >
        {paths && <path d={paths.area} stroke="none" />}
        {paths?.border && <path d={paths.border} fill="none" strokeDasharray="none" />}
        {!mask &&
          outline?.map((polygon, part) => (
            <polygon key={part} fillRule="evenodd" points={pointsOf(polygon).join(' ')} />
          ))}
      </g>
    );
  });
}
