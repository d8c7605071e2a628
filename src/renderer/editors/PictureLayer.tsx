import type { CSSProperties, ReactNode } from 'react';
import type { Box, Item } from '../../main/api/contract';
import styles from './PictureLayer.module.css';

export type Size = Pick<Item, 'width' | 'height'>;

/** Smoothing would make an enlarged tiny image look blurred, which is a fault that users look for. */
const CRISP_UP_TO = 64;

export function renderingOf({ width, height }: Size): CSSProperties['imageRendering'] {
  return Math.max(width, height) <= CRISP_UP_TO ? 'pixelated' : undefined;
}

export function inPercent({ x, y, width, height }: Box): CSSProperties {
  return { left: `${100 * x}%`, top: `${100 * y}%`, width: `${100 * width}%`, height: `${100 * height}%` };
}

/** Lies over a picture that is fitted into the same parent. What is in it is drawn in shares of the picture's sides. */
export function PictureLayer({ image: { width, height }, children }: { image: Size; children: ReactNode }) {
  return (
    <svg aria-hidden className={styles.layer} viewBox={`0 0 ${width} ${height}`}>
      <g transform={`scale(${width} ${height})`}>{children}</g>
    </svg>
  );
}
