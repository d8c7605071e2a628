import type { ReactNode } from 'react';
import type { Item } from '../../main/api/contract';
import styles from './PictureLayer.module.css';

/** Lies over a picture that is fitted into the same parent. What is in it is drawn in shares of the picture's sides. */
export function PictureLayer({ image: { width, height }, children }: { image: Item; children: ReactNode }) {
  return (
    <svg aria-hidden className={styles.layer} viewBox={`0 0 ${width} ${height}`}>
      <g transform={`scale(${width} ${height})`}>{children}</g>
    </svg>
  );
}
