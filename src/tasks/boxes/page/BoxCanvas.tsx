import { useEffect, useRef, type CSSProperties, type KeyboardEvent, type PointerEvent } from 'react';
import {
  cornersOf,
  type Box,
  type Item,
  type LabelClass,
  type LabeledObject,
  type Point,
} from '../../../main/api/contract';
import { colourOfClass } from '../../../renderer/editors/class-colours';

import { PictureLayer } from '../../../renderer/editors/PictureLayer';
import { grown, shifted, spanning } from './box-edits';
import styles from './Boxes.module.css';
import { BoxShapes } from './BoxShapes';

/** In the screen's pixels. A shorter drag is a click. */
const SHORTEST_DRAG = 4;
const KEY_STEP = 8;
const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Drag {
  from: Point;
  place: number;
  boxAt: (to: Point) => LabeledObject;
  hasMoved?: boolean;
}

interface Props {
  image: Item;
  objects: LabeledObject[];
  classes: LabelClass[];
  /** The class of the next box. */
  pen: string | undefined;
  chosen: number | undefined;
  onChoose: (place: number | undefined) => void;
  onSet: (place: number, object: LabeledObject) => void;
}

/** Boxes that can be drawn, moved and resized. Each box is a button, so the keyboard reaches it. */
export function BoxCanvas({ image, objects, classes, pen, chosen, onChoose, onSet }: Props) {
  const drag = useRef<Drag>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const focusChosen = (): void =>
    canvas.current?.querySelector<HTMLElement>('[data-chosen]')?.focus({ preventScroll: true });
  useEffect(focusChosen, [chosen]);

  const measure = (): DOMRect => (canvas.current as HTMLElement).getBoundingClientRect();

  function pointOf({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = measure();
    return [(clientX - left) / width, (clientY - top) / height];
  }

  function press(event: PointerEvent<HTMLElement>): void {
    if (event.button !== 0) return;
    const [from, target] = [pointOf(event), event.target as HTMLElement];
    const place = Number(target.closest<HTMLElement>('[data-part]')?.dataset.part ?? NaN);
    const object = objects[place];
    event.currentTarget.setPointerCapture(event.pointerId);
    // Objects overlap, so a drag that starts in a box that is not chosen draws a new one.
    if (place !== chosen) {
      onChoose(object ? place : undefined);
      drag.current =
        pen === undefined
          ? null
          : {
              from,
              place: objects.length,
              boxAt: (to) => spanning({ class: pen, box: { x: 0, y: 0, width: 0, height: 0 } }, from, to),
            };
    } else if (target.dataset.corner) {
      const opposite = cornersOf(object.box)[(Number(target.dataset.corner) + 2) % 4];
      drag.current = { from, place, boxAt: (to) => spanning(object, opposite, to) };
    } else {
      drag.current = { from, place, boxAt: ([x, y]) => shifted(object, [x - from[0], y - from[1]]) };
    }
  }

  function move(event: PointerEvent): void {
    const [current, to] = [drag.current, pointOf(event)];
    if (!current) return;
    const { width, height } = measure();
    current.hasMoved ||=
      Math.hypot((to[0] - current.from[0]) * width, (to[1] - current.from[1]) * height) >= SHORTEST_DRAG;
    const object = current.boxAt(to);
    const { box } = object;
    if (current.hasMoved && box.width * width >= 1 && box.height * height >= 1) onSet(current.place, object);
  }

  function nudge(event: KeyboardEvent, place: number): void {
    const direction = ARROWS[event.key];
    if (!direction) return;
    event.preventDefault();
    event.stopPropagation();
    const { width, height } = measure();
    const step = event.ctrlKey || event.metaKey ? 1 : KEY_STEP;
    const by: Point = [(direction[0] * step) / width, (direction[1] * step) / height];
    onSet(
      place,
      event.shiftKey ? grown(objects[place], by, [2 / width, 2 / height]) : shifted(objects[place], by),
    );
  }

  return (
    <div
      ref={canvas}
      role="group"
      aria-label="Boxes"
      className={styles.canvas}
      onPointerDown={press}
      onPointerMove={move}
      onLostPointerCapture={() => {
        drag.current = null;
        focusChosen();
      }}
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
          onFocus={() => drag.current ?? onChoose(place)}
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

function inPercent({ x, y, width, height }: Box): CSSProperties {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}
