import { Box, ColorSwatch, Group, Table, type BoxProps } from '@mantine/core';
import { max } from 'd3';
import { LinkButton } from '../components/buttons';
import { number, percent } from '../format';
import { ACCENT } from './Chart';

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
  return (
    <Table withRowBorders={false} verticalSpacing={3} horizontalSpacing={6} layout="fixed" ta="right">
      <Table.Thead>
        <Table.Tr>
          <Table.Th fw={500}>{subject}</Table.Th>
          {series.map((name, side) => (
            <Table.Th key={name} w="24%" fw={500}>
              <SeriesName name={name} side={side} />
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ name, shares, counts }) => (
          <Table.Tr key={name}>
            <Table.Th scope="row" fw={400} display="flex">
              <LinkButton w="min(8rem, 60%)" truncate c="inherit" title={name} onClick={() => onOpen(name)}>
                {name}
              </LinkButton>
              <Box flex={1} ml="sm">
                {shares.map((share, side) => (
                  <Bar key={side} share={share / largest} h={6} my={2} bg={PAIR_COLOURS[side]} />
                ))}
              </Box>
            </Table.Th>
            {shares.map((share, side) => (
              <Table.Td key={side}>{counts ? number(counts[side]) : percent(share, 1)}</Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

export function Bar({ share, ...box }: { share: number } & BoxProps) {
  return <Box miw={2} w={percent(share, 1)} bdrs={2} {...box} />;
}

export function SeriesName({ name, side }: { name: string; side: number }) {
  return (
    <Group gap="0 6px" justify="flex-end">
      <ColorSwatch color={PAIR_COLOURS[side]} size={9} withShadow={false} />
      {name}
    </Group>
  );
}
