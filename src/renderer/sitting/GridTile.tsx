import { HoverCard } from '@mantine/core';
import { useEffect, useRef, type CSSProperties } from 'react';
import { describeLabel, isOutlined, type Box, type Label, type Pictured } from '../../main/api/contract';
import { hasUnkeyed } from '../editors/ClassButtons';
import { PictureLayer } from '../editors/PictureLayer';
import { EMPTY_LABEL } from '../editors/steps';
import { useDesk } from './context';
import { Framed } from './Framed';
import { LikelyClasses } from './LikelyClasses';
import { partsOf, type Round, type Tile } from './round';
import styles from './Sitting.module.css';

const CHIPS = 3;

/** One picture of a tile. A planted one has no id. */
export interface Shot {
  key: string;
  id?: number;
  picture: Pictured;
  crop?: Box;
  /** Its object, if that is more than a box. */
  outlined?: Label;
}

export function shotsOf(
  { members, planted }: Tile,
  { guesses }: Round,
  images: Map<number, Pictured>,
): Shot[] {
  if (planted) return [{ key: 'planted', picture: planted, crop: planted.crop }];
  return members.map(({ id, part }) => {
    const object = part === undefined ? undefined : partsOf(guesses[id])[part].object;
    const outlined = object && isOutlined(object) ? { tags: [], objects: [object] } : undefined;
    return { key: `${id} ${part}`, id, picture: images.get(id) as Pictured, crop: object?.box, outlined };
  });
}

export function cellsFor(count: number, ratio = 1): { columns: number; style: CSSProperties } {
  const rows = Math.max(1, Math.round(Math.sqrt(count / ratio)));
  const columns = Math.ceil(count / rows);
  return { columns, style: { '--columns': columns, '--rows': rows } as CSSProperties };
}

interface MosaicProps {
  shots: Shot[];
  /** To draw on them. */
  label?: Label;
  isLarge?: boolean;
  onSettled?: (shot: Shot, isShown: boolean) => void;
}

/** Every frame shows, since only what was on the screen is confirmed. */
export function Mosaic({ shots, label, isLarge, onSettled }: MosaicProps) {
  const {
    task: { Overlay },
    classes,
  } = useDesk();
  return (
    <span className={styles.mosaic} style={cellsFor(shots.length).style}>
      {shots.map((shot) => (
        <span key={shot.key} className={styles.cell}>
          <Framed
            picture={shot.picture}
            crop={shot.crop}
            size={isLarge ? 'preview' : undefined}
            onSettled={(isShown) => onSettled?.(shot, isShown)}
          >
            {Overlay && (label ?? shot.outlined) && (
              <PictureLayer image={shot.picture}>
                <Overlay label={label ?? shot.outlined ?? EMPTY_LABEL} classes={classes} />
              </PictureLayer>
            )}
          </Framed>
        </span>
      ))}
    </span>
  );
}

interface Props extends MosaicProps {
  tile: Tile;
  place: number;
  cursor: number | undefined;
  /** What its mark means while it has no class. */
  bareMark: string;
  takesClasses: boolean;
}

export function GridTile({
  tile: { mark, others },
  place,
  cursor,
  bareMark,
  takesClasses,
  ...mosaic
}: Props) {
  const {
    store: { dispatch },
    task,
    classes,
  } = useDesk();
  const classify = (name: string): void => dispatch({ kind: 'classify', name, tile: place });
  const { shots, label } = mosaic;
  const face = useRef<HTMLButtonElement>(null);
  useEffect(() => void (place === cursor && face.current?.focus()), [place, cursor]);

  const words = label && !task.Overlay ? describeLabel(label) : mark?.at(0);
  const caption = mark?.length === 0 ? bareMark : words;
  return (
    <div className={styles.tile} data-tile data-cursor={place === cursor || undefined}>
      <button
        ref={face}
        type="button"
        className={styles.face}
        aria-label={`${shots.length > 1 ? 'Burst' : 'Image'} ${place + 1}${caption ? `: ${caption}` : ''}`}
        aria-pressed={mark !== undefined}
        data-part
        tabIndex={place === (cursor ?? 0) ? 0 : -1}
        onFocus={({ target }) =>
          place !== cursor && target.matches(':focus-visible') && dispatch({ kind: 'point', tile: place })
        }
        onClick={() => dispatch({ kind: 'mark', tile: place })}
      >
        <Mosaic {...mosaic} />
      </button>
      {caption && (
        <span aria-hidden className={styles.caption} data-marked={mark && true}>
          {caption}
        </span>
      )}
      <span className={styles.corner}>
        {takesClasses && hasUnkeyed(classes) && others.length > CHIPS && (
          <HoverCard
            position="right-start"
            shadow="md"
            offset={0}
            openDelay={80}
            closeDelay={120}
            transitionProps={{ duration: 0 }}
          >
            <HoverCard.Target>
              <span className={styles.chip} data-more>
                More…
              </span>
            </HoverCard.Target>
            <HoverCard.Dropdown p={6} w={440}>
              <LikelyClasses names={others} onChoose={classify} />
            </HoverCard.Dropdown>
          </HoverCard>
        )}
        {shots.length > 1 && (
          <button
            type="button"
            className={styles.chip}
            tabIndex={-1}
            aria-label={`Open burst ${place + 1}`}
            onClick={() => dispatch({ kind: 'open', tile: place })}
          >
            × {shots.length}
          </button>
        )}
      </span>
      {takesClasses && (
        <span className={styles.chips}>
          {others.slice(0, CHIPS).map((name) => (
            <button
              key={name}
              type="button"
              className={styles.chip}
              tabIndex={-1}
              title={name}
              data-part
              onClick={() => classify(name)}
            >
              {name}
            </button>
          ))}
        </span>
      )}
    </div>
  );
}
