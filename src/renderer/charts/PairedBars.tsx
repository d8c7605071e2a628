import { Box, ColorSwatch, Group, Table, Text } from '@mantine/core';
import { max } from 'd3';
import { LinkButton } from '../components/buttons';
import { number, percent } from '../format';

interface Props {
  /** What the rows are, and then the two series. */
  headings: [string, string, string];
  /** The counts, if there are any, stand for the shares in the figures. */
  rows: { name: string; shares: [number, number]; counts?: number[] }[];
  onOpen?: (name: string) => void;
}

const COLOURS = ['var(--accent)', 'var(--mantine-color-gray-5)'];

/** Two shares for each of some classes or values, as a table with bars. */
export function PairedBars({ headings: [subject, ...series], rows, onOpen }: Props) {
  const largest = max(rows.flatMap(({ shares }) => shares)) || 1;
  return (
    <Table withRowBorders={false} verticalSpacing={3} horizontalSpacing={6} layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th colSpan={2} fw={500}>
            {subject}
          </Table.Th>
          {series.map((name, side) => (
            <Table.Th key={name} w="24%" fw={500}>
              <Group gap="0 6px" justify="flex-end">
                <ColorSwatch color={COLOURS[side]} size={9} withShadow={false} />
                {name}
              </Group>
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ name, shares, counts }) => (
          <Table.Tr key={name}>
            <Table.Th scope="row" colSpan={2} fw={400}>
              <Group wrap="nowrap" gap="sm">
                <Text size="sm" w="min(8rem, 60%)" flex="none" truncate title={name}>
                  {onOpen ? (
                    <LinkButton c="inherit" onClick={() => onOpen(name)}>
                      {name}
                    </LinkButton>
                  ) : (
                    name
                  )}
                </Text>
                <Box flex={1}>
                  {shares.map((share, side) => (
                    <Box
                      key={side}
                      h={6}
                      my={2}
                      miw={1}
                      w={percent(share / largest, 1)}
                      bg={COLOURS[side]}
                      bdrs={2}
                    />
                  ))}
                </Box>
              </Group>
            </Table.Th>
            {shares.map((share, side) => (
              <Table.Td key={side} ta="right">
                {counts ? number(counts[side]) : percent(share, 1)}
              </Table.Td>
            ))}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
