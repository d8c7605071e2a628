import { Table } from '@mantine/core';
import { sort } from 'd3';
import type { ClassPromise } from '../../main/api/contract';
import { number, percent } from '../format';
import { RowHeading } from './RowHeading';

const MOST_LISTED = 300;

/** What each class can lose to the model. Nothing if there is no such promise. */
export function ClassPromises({ classes }: { classes: ClassPromise[] }) {
  if (classes.every(({ mostLoss }) => mostLoss === 1)) return null;
  const listed = sort(
    classes,
    ({ needsLabels, holdsBack }) => (needsLabels ? -holdsBack : 0),
    ({ mostLoss }) => -mostLoss,
  ).slice(0, MOST_LISTED);
  return (
    <Table.ScrollContainer minWidth={0} maxHeight={164} type="native" tabIndex={0}>
      <Table aria-label="What each class can lose" stickyHeader layout="fixed" fz="xs" verticalSpacing={3}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Class</Table.Th>
            {['Labels', 'Can lose', 'Holds back'].map((heading) => (
              <Table.Th key={heading} w={104} ta="right">
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody style={{ fontVariantNumeric: 'tabular-nums' }}>
          {listed.map(({ name, labels, mostLoss, holdsBack }) => (
            <Table.Tr key={name} ta="right">
              <RowHeading title={name} />
              <Table.Td>{number(labels)}</Table.Td>
              <Table.Td>{percent(mostLoss)}</Table.Td>
              <Table.Td>{number(holdsBack)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
