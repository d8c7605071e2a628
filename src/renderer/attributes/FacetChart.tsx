import { Group } from '@mantine/core';
import { sum } from 'd3';
import type { Facet } from '../../main/api/contract';
import { Bars } from '../charts/Bars';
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

/** A histogram over time, or over a number. */
export function FacetChart({ label, facet, series, onChoose }: Props) {
  const stretches = facet.parts.slice(0, -1);
  const shares = series.map(({ counts, colour }) => {
    const total = sum(counts) || 1;
    return { colour, heights: stretches.map((_, part) => counts[part] / total) };
  });
  const titleOf = (part: number): string =>
    `${stretches[part].title}: ${series.map(({ title, counts }) => `${number(counts[part])} ${title}`).join(', ')}`;
  return (
    <div>
      <Bars height={84} series={shares} {...{ label, titleOf, onChoose }} />
      <Group justify="space-between" wrap="nowrap" mt={2} fz={11} c="dimmed">
        <span>{stretches[0].title}</span>
        <span>{stretches[stretches.length - 1].title}</span>
      </Group>
    </div>
  );
}
