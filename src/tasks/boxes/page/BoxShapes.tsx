import { pointsOf } from '../../../main/api/contract';
import { colourOfClass } from '../../../renderer/editors/class-colours';
import type { OverlayProps } from '../../../renderer/editors/task-page';

export function BoxShapes({ label, classes }: OverlayProps) {
  return label.objects.map(({ class: name, box, outline }, place) => (
    <g key={place} stroke={colourOfClass(name, classes)}>
      {outline?.map((polygon, part) => (
        <polygon key={part} data-class={name} points={pointsOf(polygon).join(' ')} />
      )) ?? <rect data-class={name} {...box} />}
    </g>
  ));
}
