import { memo } from 'react';
import type { Annotation, NamedItem, Status } from '../../main/api/contract';
import { BoxLayer } from '../boxes/BoxLayer';
import { Picture } from '../components/Picture';
import classes from './Grid.module.css';
import type { State } from './items';
import { STATE_MARKS } from './states';

interface Props {
  id: string;
  status: Status;
  /** Undefined while it loads. */
  image: NamedItem | undefined;
  annotation: Annotation | undefined;
  cell: number;
  count: number;
  size: number;
  state: State;
  badge: string | undefined;
  caption: string | undefined;
  selected: boolean;
  isCursor: boolean;
  dimmed: boolean;
}

export const Cell = memo(function Cell({
  id,
  status,
  image,
  annotation,
  cell,
  count,
  size,
  state,
  badge,
  caption,
  selected,
  isCursor,
  dimmed,
}: Props) {
  const mark = STATE_MARKS[state];
  return (
    <div
      id={id}
      role="option"
      aria-label={image?.name ?? 'Loading'}
      aria-description={[mark?.title, caption].filter(Boolean).join(', ') || undefined}
      aria-selected={selected}
      aria-posinset={cell + 1}
      aria-setsize={count}
      data-cursor={isCursor || undefined}
      data-dimmed={dimmed || undefined}
      className={classes.cell}
      style={{ width: size }}
    >
      {image && <Picture status={status} image={image} size="thumbnail" />}
      {image && annotation && <BoxLayer image={image} annotation={annotation} />}
      {badge && <span className={classes.badge}>{badge}</span>}
      {mark && (
        <span className={classes.mark} style={{ background: `var(--mantine-color-${mark.colour}-8)` }}>
          <mark.icon size={13} />
        </span>
      )}
      {caption && <span className={classes.caption}>{caption}</span>}
    </div>
  );
});
