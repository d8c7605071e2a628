import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, type CSSProperties, type KeyboardEvent, type PointerEvent } from 'react';
import { cornersOf, type LabelClass, type LabeledObject, type Point } from '../../../main/api/contract';
import { colourOfClass } from '../../../renderer/editors/class-colours';
import { inPercent, PictureLayer, type Size } from '../../../renderer/editors/PictureLayer';
import type { Step } from '../../../renderer/editors/steps';
import { grown, MIDDLE, shifted, spanning } from './box-edits';
import styles from './Boxes.module.css';
import { BoxShapes } from './BoxShapes';

/** In the screen's pixels. A shorter drag is a click. */
const SHORTEST_DRAG = 4;
const KEY_STEP = 8;
const MODIFIERS = ['Shift', 'Control', 'Alt', 'Meta'];
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Drag {
  from: Point;
  /** The box that it started on. */
  place?: number;
  /** Without it, it can only be a click. */
  change?: { kind: 'draw' | 'reshape'; drag: number; objectAt: (to: Point) => LabeledObject };
  hasMoved?: boolean;
}

interface Props {
  image: Size;
  objects: LabeledObject[];
  classes: LabelClass[];
  /** The class of the next box. */
  pen: string | undefined;
  chosen: number | undefined;
  onStep: (step: Step) => void;
}

/** Boxes that can be drawn, moved and resized. Each box is a button, so the keyboard reaches it. */
export function BoxCanvas({ image, objects, classes, pen, chosen, onStep }: Props) {
  const drag = useRef<Drag>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const focusChosen = (): void =>
    canvas.current?.querySelector<HTMLElement>('[data-chosen]')?.focus({ preventScroll: true });
  useEffect(focusChosen, [chosen]);
  // A key may undo or finish the label, after which the drag would be of something else.
  useWindowEvent('keydown', ({ key }) => void (MODIFIERS.includes(key) || (drag.current = null)), {
    capture: true,
  });

  const measure = (): DOMRect => (canvas.current as HTMLElement).getBoundingClientRect();

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = measure();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  function press(event: PointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    const [from, target] = [pointOf(event), event.target as HTMLElement];
    const part = target.closest<HTMLElement>('[data-part]')?.dataset.part;
    const place = part === undefined ? undefined : Number(part);
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current = { from, place, change: changeFrom(from, place, target.dataset.corner, event.timeStamp) };
  }

  function changeFrom(
    from: Point,
    place: number | undefined,
    corner: string | undefined,
    id: number,
  ): Drag['change'] {
    // Objects overlap, so a drag that starts in a box that is not chosen draws a new one.
    if (place === undefined || place !== chosen)
      return pen === undefined
        ? undefined
        : { kind: 'draw', drag: id, objectAt: (to) => spanning({ class: pen, box: MIDDLE }, from, to) };
    const object = objects[place];
    const opposite = corner && cornersOf(object.box)[(Number(corner) + 2) % 4];
    const objectAt = (to: Point) =>
      opposite ? spanning(object, opposite, to) : shifted(object, [to[0] - from[0], to[1] - from[1]]);
    return { kind: 'reshape', drag: id, objectAt };
  }

  function move(event: PointerEvent): void {
    const [current, to] = [drag.current, pointOf(event)];
    if (!current?.change) return;
    const { width, height } = measure();
    current.hasMoved ||=
      Math.hypot((to[0] - current.from[0]) * width, (to[1] - current.from[1]) * height) >= SHORTEST_DRAG;
    const { objectAt, ...step } = current.change;
    const object = objectAt(to);
    if (current.hasMoved && object.box.width * width >= 1 && object.box.height * height >= 1)
      onStep({ ...step, object });
  }

  function release(): void {
    if (drag.current && !drag.current.hasMoved) onStep({ kind: 'choose', place: drag.current.place });
    else focusChosen();
    drag.current = null;
  }

  function nudge(event: KeyboardEvent, place: number): void {
    const direction = ARROWS[event.key];
    if (!direction || place !== chosen) return;
    event.preventDefault();
    event.stopPropagation();
    const { width, height } = measure();
    const step = event.ctrlKey || event.metaKey ? 1 : KEY_STEP;
    const by: Point = [(direction[0] * step) / width, (direction[1] * step) / height];
    const object = event.shiftKey
      ? grown(objects[place], by, [2 / width, 2 / height])
      : shifted(objects[place], by);
    onStep({ kind: 'reshape', object });
  }

  return (
    <div
      ref={canvas}
      role="group"
      aria-label="Boxes"
      className={styles.canvas}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={() => (drag.current = null)}
    >
      <PictureLayer image={image}>
        <BoxShapes
          label={{ tags: [], objects: objects.filter(({ outline }) => outline) }}
          classes={classes}
        />
      </PictureLayer>
      {objects.map(({ class: name, box, outline, crowd }, place) => (
        <button
          key={place}
          type="button"
          className={styles.box}
          aria-label={`Box ${place + 1}: ${crowd ? 'crowd of ' : ''}${name}`}
          data-part={place}
          data-chosen={place === chosen || undefined}
          data-outlined={outline && true}
          style={{ ...inPercent(box), '--colour': colourOfClass(name, classes) } as CSSProperties}
          onFocus={({ relatedTarget }) =>
            !drag.current && relatedTarget && place !== chosen && onStep({ kind: 'choose', place })
          }
          onClick={({ detail }) => detail === 0 && onStep({ kind: 'choose', place })}
          onKeyDown={(event) => nudge(event, place)}
        >
          <span className={styles.name}>{crowd ? `crowd of ${name}` : name}</span>
          {place === chosen &&
            cornersOf({ x: 0, y: 0, width: 100, height: 100 }).map(([left, top], corner) => (
              <span
                key={corner}
                className={styles.handle}
                data-corner={corner}
                style={{
                  left: `${left}%`,
                  top: `${top}%`,
                  cursor: corner % 2 ? 'nesw-resize' : 'nwse-resize',
                }}
              />
            ))}
        </button>
      ))}
    </div>
  );
}
