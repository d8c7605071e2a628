import { memo } from 'react';
import type { Annotation, NamedItem, Status } from '../../main/api/contract';
import { BoxLayer } from '../boxes/BoxLayer';
import { Picture } from '../components/Picture';
import classes from './Grid.module.css';
import type { HomeReason, State } from './items';
import { HOME_MARKS, STATE_MARKS } from './states';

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
  whyHome: HomeReason | undefined;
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
  whyHome,
  badge,
  caption,
  selected,
  isCursor,
  dimmed,
}: Props) {
  const marks = [...new Set([whyHome && HOME_MARKS[whyHome], STATE_MARKS[state]])].filter(
    (mark) => mark !== undefined,
  );
  return (
    <div
      id={id}
      role="option"
      aria-label={image?.name ?? 'Loading'}
      aria-description={[...marks.map(({ title }) => title), caption].filter(Boolean).join(', ') || undefined}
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
