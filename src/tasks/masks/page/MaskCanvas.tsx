import { useWindowEvent } from '@mantine/hooks';
import { useRef, useState, type PointerEvent } from 'react';
import {
  boundsOf,
  combined,
  maskOf,
  shapeOf,
  type Edges,
  type LabelClass,
  type Point,
} from '../../../main/api/contract';
import { inPercent, PictureLayer, type Size } from '../../../renderer/editors/PictureLayer';
import type { Step, WorkingLabel } from '../../../renderer/editors/steps';
import styles from './Masks.module.css';
import { MaskShapes } from './MaskShapes';
import { objectAt, strokeOf, withinImage } from './strokes';
import type { Tools } from './use-tools';

/** In the screen's pixels: the shortest drag that is no click, and how near its first corner closes a polygon. */
const [SHORTEST_DRAG, CLOSING] = [5, 8];
const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];
const RIGHT_BUTTON = 2;

interface Drag {
  id: number;
  from: Point;
  last: Point;
  takesAway: boolean;
  stroke: Edges;
}

interface Props {
  image: Size;
  working: WorkingLabel;
  classes: LabelClass[];
  /** Without a class, only the eraser works. */
  hasPen: boolean;
  tools: Tools;
  onStep: (step: Step) => void;
}

export function MaskCanvas({ image, working, classes, hasPen, tools, onStep }: Props) {
  const { tool, radius, corners, prompt } = tools;
  const drag = useRef<Drag>(null);
  const [pointer, setPointer] = useState<{ at: Point; from?: Point }>();
  // A key may undo or finish the label, after which the drag would be of something else.
  useWindowEvent('keydown', ({ key }) => void (MODIFIERS.includes(key) || (drag.current = null)), {
    capture: true,
  });

  function locate({ clientX, clientY, currentTarget }: PointerEvent) {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const at: Point = [(clientX - left) / width, (clientY - top) / height];
    const distanceTo = ([x, y]: Point): number => Math.hypot((at[0] - x) * width, (at[1] - y) * height);
    return { at, distanceTo, zoom: width / image.width };
  }

  function brush(event: PointerEvent, current: Drag): void {
    const [{ at, zoom }, step] = [locate(event), tools.painting(tool === 'eraser' || current.takesAway)];
    current.stroke = combined(current.stroke, 'union', strokeOf(current.last, at, radius / zoom, step.size));
    current.last = at;
    onStep({ ...step, shape: shapeOf(maskOf(current.stroke, step.size)), drag: current.id });
  }

  function press(event: PointerEvent<HTMLElement>): void {
    if (event.altKey)
      return onStep({ kind: 'choose', place: objectAt(working.label.objects, locate(event).at) });
    if ((event.button !== 0 && event.button !== RIGHT_BUTTON) || (!hasPen && tool !== 'eraser')) return;
    const { at, distanceTo } = locate(event);
    if (tool === 'polygon') {
      const closes =
        corners.length > 2 &&
        [corners[0], corners[corners.length - 1]].some((corner) => distanceTo(corner) < CLOSING);
      return closes ? tools.closePolygon() : tools.setCorners([...corners, withinImage(at)]);
    }
    event.currentTarget.setPointerCapture(event.pointerId);
    const takesAway = event.button === RIGHT_BUTTON || event.shiftKey;
    drag.current = { id: event.timeStamp, from: at, last: at, takesAway, stroke: [] };
    if (tool !== 'click') brush(event, drag.current);
  }

  function move(event: PointerEvent): void {
    setPointer({ at: locate(event).at, from: tool === 'click' ? drag.current?.from : undefined });
    if (drag.current && tool !== 'click') brush(event, drag.current);
  }

  function release(event: PointerEvent): void {
    const [current, { at, distanceTo }] = [drag.current, locate(event)];
    drag.current = null;
    setPointer({ at });
    if (!current || tool !== 'click') return;
    const { id, from, takesAway } = current;
    if (distanceTo(from) < SHORTEST_DRAG) tools.ask({ clicks: [{ at: from, isInside: !takesAway }] }, id);
    else tools.ask({ box: boundsOf([from, at].map(withinImage)), clicks: [] }, id);
  }

  const box = pointer?.from ? boundsOf([pointer.from, pointer.at].map(withinImage)) : prompt?.box;
  const placed = ([x, y]: Point) => inPercent({ x, y, width: 0, height: 0 });
  return (
    <div
      role="group"
      aria-label="Masks"
      aria-busy={tools.isWaiting}
      className={styles.canvas}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => (drag.current = null)}
      onPointerLeave={() => setPointer(undefined)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <PictureLayer image={image}>
        <MaskShapes label={working.label} classes={classes} chosen={working.chosen} />
      </PictureLayer>
      <PictureLayer image={image}>
        {box && <rect {...box} stroke="#fff" strokeDasharray="4 3" />}
        {corners.length > 0 && (
          <polyline stroke="#fff" points={[...corners, ...(pointer ? [pointer.at] : [])].join(' ')} />
        )}
      </PictureLayer>
      {corners.map((corner, place) => (
        <span key={place} className={styles.dot} style={placed(corner)} />
      ))}
      {prompt?.clicks.map(({ at, isInside }, place) => (
        <span key={place} className={styles.dot} data-sign={isInside ? '+' : '−'} style={placed(at)} />
      ))}
      {pointer && (tool === 'brush' || tool === 'eraser') && (
        <span className={styles.brush} style={{ ...placed(pointer.at), padding: radius }} />
      )}
    </div>
  );
}
