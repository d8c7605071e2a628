import { Table } from '@mantine/core';
import { sort } from 'd3';
import type { Evaluation } from '../../main/api/contract';
import { Card } from '../components/Card';
import { number, percent } from '../format';
import { RowHeading } from './RowHeading';

const MOST_LISTED = 300;

export interface ScoresProps {
  evaluation: Evaluation;
  onOpen: (title: string, ids: number[]) => void;
}

export function ClassScores({ evaluation: { classes, confusion }, onOpen }: ScoresProps) {
  const listed = sort(classes, ({ recall }) => recall).slice(0, MOST_LISTED);

  function open(name: string): void {
    const cells = sort(
      confusion.filter(({ label }) => label === name),
      ({ predicted }) => predicted === name,
    );
    onOpen(
      `${name}, the mistakes first`,
      cells.flatMap(({ ids }) => ids),
    );
  }

  return (
    <Card
      title="By class"
      text={`The weakest ${listed.length < classes.length ? listed.length : 'first'}. Recall is how much of a class the model finds, and precision how often it is right when it names the class.`}
    >
      <Table.ScrollContainer minWidth={0} maxHeight={460} type="native" tabIndex={0}>
        <Table stickyHeader layout="fixed" style={{ fontVariantNumeric: 'tabular-nums' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Class</Table.Th>
              {['Images', 'Precision', 'Recall'].map((heading) => (
                <Table.Th key={heading} w={90} ta="right">
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {listed.map(({ name, images, precision, recall }) => (
              <Table.Tr key={name} ta="right">
                <RowHeading title={name} onOpen={images > 0 ? () => open(name) : undefined} />
                <Table.Td>{number(images)}</Table.Td>
                <Table.Td>{precision === null ? '–' : percent(precision)}</Table.Td>
                <Table.Td>{percent(recall)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Card>
  );
}
