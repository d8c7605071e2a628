import { memo } from 'react';
import type { Annotation, NamedItem } from '../../main/api/contract';
import type { UnsendableReason, State } from '../items/items';
import { UNSENDABLE_MARKS, STATE_MARKS } from '../items/states';
import { Picture } from '../pictures/Picture';
import classes from './Grid.module.css';

interface Props {
  id: string;
  /** Undefined while it loads. */
  image: NamedItem | undefined;
  annotation: Annotation | undefined;
  cell: number;
  count: number;
  size: number;
  state: State;
  whyUnsendable: UnsendableReason | undefined;
  badge: string | undefined;
  caption: string | undefined;
  selected: boolean;
  isCursor: boolean;
  dimmed: boolean;
}

export const Cell = memo(function Cell(props: Props) {
  const { id, image, annotation, cell, count, size, state, whyUnsendable, badge, caption } = props;
  const marks = [...new Set([whyUnsendable && UNSENDABLE_MARKS[whyUnsendable], STATE_MARKS[state]])].filter(
    (mark) => mark !== undefined,
  );
  return (
    <div
      id={id}
      role="option"
      aria-label={image?.name ?? 'Loading'}
      aria-description={[...marks.map(({ title }) => title), caption].filter(Boolean).join(', ') || undefined}
      aria-selected={props.selected}
      aria-posinset={cell + 1}
      aria-setsize={count}
      data-cursor={props.isCursor || undefined}
      data-dimmed={props.dimmed || undefined}
      className={classes.cell}
      style={{ width: size }}
    >
      {image && <Picture image={image} annotation={annotation} />}
      {badge && <span className={classes.badge}>{badge}</span>}
      {marks.length > 0 && (
        <span className={classes.marks}>
          {marks.map((mark) => (
            <span key={mark.title} style={{ background: `var(--mantine-color-${mark.colour}-8)` }}>
              <mark.icon size={13} />
            </span>
          ))}
        </span>
      )}
      {caption && <span className={classes.caption}>{caption}</span>}
    </div>
  );
});
