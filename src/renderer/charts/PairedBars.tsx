import { Box, ColorSwatch, Group, Table } from '@mantine/core';
import { max } from 'd3';
import { LinkButton } from '../components/buttons';
import { number, percent } from '../format';
import { ACCENT } from './Chart';
import styles from './PairedBars.module.css';

interface Props {
  /** What the rows are, and then the two series. */
  headings: [string, string, string];
  /** The counts, if there are any, stand for the shares in the figures. */
  rows: { name: string; shares: number[]; counts?: number[] }[];
  onOpen: (name: string) => void;
}

export const PAIR_COLOURS = [ACCENT, 'var(--mantine-color-gray-5)'];

/** Two shares for each of some classes or values, as a table with bars. */
export function PairedBars({ headings: [subject, ...series], rows, onOpen }: Props) {
  const largest = max(rows.flatMap(({ shares }) => shares)) || 1;
  const head = [subject, ...series.map((name, side) => <SeriesName key={name} name={name} side={side} />)];
  const body = rows.map(({ name, shares, counts }) => [
    <Group key={name} wrap="nowrap" gap="sm">
      <LinkButton
        w="min(8rem, 60%)"
        flex="none"
        truncate
        c="inherit"
        title={name}
        onClick={() => onOpen(name)}
      >
        {name}
      </LinkButton>
      <Box flex={1}>
        {shares.map((share, side) => (
          <Box
            key={side}
            h={6}
            my={2}
            miw={1}
            w={percent(share / largest, 1)}
            bg={PAIR_COLOURS[side]}
            bdrs={2}
          />
        ))}
      </Box>
    </Group>,
    ...(counts?.map(number) ?? shares.map((share) => percent(share, 1))),
  ]);
  return (
    <Table
      className={styles.table}
      withRowBorders={false}
      verticalSpacing={3}
      horizontalSpacing={6}
      layout="fixed"
      data={{ head, body }}
    />
  );
}

export function SeriesName({ name, side }: { name: string; side: number }) {
  return (
    <Group gap="0 6px" justify="flex-end">
      <ColorSwatch color={PAIR_COLOURS[side]} size={9} withShadow={false} />
      {name}
    </Group>
  );
}
