import { pointsOf, type Annotation, type Box, type LabeledObject, type Item } from '../../main/api/contract';
import { colourOfClass } from '../classes/class-colours';
import { useWorkbench } from '../explorer/workbench';
import styles from './Boxes.module.css';

interface Props {
  image: Item;
  /** People's boxes, or else the predicted ones, which are dashed. */
  annotation?: Pick<Annotation, 'label' | 'predicted'>;
  /** The part that earned the image its place. */
  region?: Box;
}

/** Lies over a picture that is fitted into the same parent. */
export function BoxLayer({ image, annotation, region }: Props) {
  const objects = (annotation?.label ?? annotation?.predicted)?.objects ?? [];
  if (image.width === 0 || (objects.length === 0 && !region)) return null;
  return (
    <svg aria-hidden className={styles.layer} viewBox={`0 0 ${image.width} ${image.height}`}>
      <g transform={`scale(${image.width} ${image.height})`}>
        <g strokeDasharray={annotation?.label ? undefined : '4 3'}>
          {objects.map((object, place) => (
            <BoxShape key={place} object={object} />
          ))}
        </g>
        {region && <rect {...region} stroke="#fff" strokeDasharray="2 4" strokeLinecap="round" />}
      </g>
    </svg>
  );
}

/** In a frame whose sides are 1 long. */
export function BoxShape({ object: { class: name, outline, box } }: { object: LabeledObject }) {
  const stroke = colourOfClass(name, useWorkbench().classes);
  if (!outline) return <rect data-class={name} {...box} stroke={stroke} />;
  return outline.map((polygon, part) => (
    <polygon key={part} data-class={name} points={pointsOf(polygon).join(' ')} stroke={stroke} />
  ));
}
