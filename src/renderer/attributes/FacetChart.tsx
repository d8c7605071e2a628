import { Group, Text } from '@mantine/core';
import { max } from 'd3';
import type { Facet } from '../../main/api/contract';
import { number } from '../format';

export interface Series {
  title: string;
  /** For each part of the facet. */
  counts: Int32Array;
  colour: (part: number) => string;
}

interface Props {
  label: string;
  facet: Facet;
  /** Each is drawn as shares of its own sum, so that a small batch shows beside its pool. The last is on top. */
  series: Series[];
  /** With Shift, a stretch is added to those that are chosen. */
  onChoose: (part: number, adds: boolean) => void;
}

const [WIDTH, HEIGHT] = [600, 100];

/** A histogram over time, or over a number. */
export function FacetChart({ label, facet, series, onChoose }: Props) {
  const stretches = facet.parts.slice(0, -1);
  const step = WIDTH / stretches.length;
  const shares = series.map(({ counts }) => {
    const total = counts.reduce((sum, count) => sum + count, 0) || 1;
    return stretches.map((_, part) => counts[part] / total);
  });
  const highest = max(shares.flat()) || 1;
  return (
    <div>
      <svg
        role="img"
        aria-label={label}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        width="100%"
        height={84}
        style={{ display: 'block', cursor: 'pointer', borderBottom: '1px solid var(--line)' }}
      >
        {stretches.map(({ title }, part) => (
          <g key={title} onClick={({ shiftKey }) => onChoose(part, shiftKey)}>
            <title>{`${title}: ${series.map(({ title: name, counts }) => `${number(counts[part])} ${name}`).join(', ')}`}</title>
            <rect x={part * step} width={step} height={HEIGHT} fill="transparent" />
            {series.map(({ title: name, colour }, layer) => {
              const share = shares[layer][part];
              const [height, inset] = [
                share && Math.max(2, (HEIGHT * share) / highest),
                (0.06 + 0.2 * layer) * step,
              ];
              return (
                <rect
                  key={name}
                  x={part * step + inset}
                  y={HEIGHT - height}
                  width={step - 2 * inset}
                  height={height}
                  fill={colour(part)}
                />
              );
            })}
          </g>
        ))}
      </svg>
      <Group justify="space-between" wrap="nowrap" mt={2}>
        {[stretches[0], stretches[stretches.length - 1]].map(({ title }, end) => (
          <Text key={end} fz={11} c="dimmed">
            {title}
          </Text>
        ))}
      </Group>
    </div>
  );
}
