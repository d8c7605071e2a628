import type { CSSProperties, ReactNode } from 'react';
import type { Box, ClassExample, Pictured } from '../../main/api/contract';
import { inPercent, renderingOf } from '../editors/PictureLayer';
import { useDesk, type Desk } from './context';
import styles from './Sitting.module.css';

const WHOLE: Box = { x: 0, y: 0, width: 1, height: 1 };
/** Of an object's longer side. What is around it helps to tell what it is, and whether its box is tight. */
const MARGIN = 0.2;
const EXAMPLES_SHOWN = 4;

interface Props {
  picture: Pictured;
  size?: Parameters<Desk['urlOf']>[1];
  /** Only this object is shown. */
  crop?: Box;
  zoom?: number;
  onSettled?: (isShown: boolean) => void;
  /** It lies exactly on the picture, in the place of a crop's box. */
  children?: ReactNode;
}

/** A picture, as large as the container around it. */
export function Framed({
  picture,
  crop,
  size = crop ? 'preview' : 'thumbnail',
  zoom,
  onSettled,
  children,
}: Props) {
  const url = useDesk().urlOf(picture, size);
  const view = crop ? withMargin(crop, picture) : WHOLE;
  const inView = ({ x, y, width, height }: Box): CSSProperties =>
    inPercent({
      x: (x - view.x) / view.width,
      y: (y - view.y) / view.height,
      width: width / view.width,
      height: height / view.height,
    });
  const ratio = (view.width * picture.width) / (view.height * picture.height);
  return (
    <span
      className={styles.frame}
      data-cropped={crop && true}
      style={{ '--ratio': ratio, '--zoom': zoom } as CSSProperties}
    >
      {/* The key keeps the last picture from standing in for this one while it loads. */}
      <img
        key={picture.source}
        src={url}
        alt=""
        draggable={false}
        style={{ ...inView(WHOLE), imageRendering: renderingOf(picture) }}
        onLoad={() => onSettled?.(true)}
        onError={() => onSettled?.(false)}
      />
      {crop && !children && <span className={styles.crop} style={inView(crop)} />}
      {crop && children ? (
        <span style={{ position: 'absolute', ...inView(WHOLE) }}>{children}</span>
      ) : (
        children
      )}
    </span>
  );
}

function withMargin(box: Box, { width, height }: Pictured): Box {
  const pixels = Math.max(1, MARGIN * Math.max(box.width * width, box.height * height));
  const [x, y] = [Math.max(0, box.x - pixels / width), Math.max(0, box.y - pixels / height)];
  return {
    x,
    y,
    width: Math.min(1, box.x + box.width + pixels / width) - x,
    height: Math.min(1, box.y + box.height + pixels / height) - y,
  };
}

export function Examples({ label, examples }: { label: string; examples: ClassExample[] }) {
  if (examples.length === 0) return null;
  return (
    <div role="img" aria-label={label} className={styles.examples}>
      {examples.slice(0, EXAMPLES_SHOWN).map((example) => (
        <span key={example.source} className={styles.cell}>
          <Framed picture={example} crop={example.crop} />
        </span>
      ))}
    </div>
  );
}
