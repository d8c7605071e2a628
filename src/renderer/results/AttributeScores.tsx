import { Table } from '@mantine/core';
import { useMemo, useState } from 'react';
import { breakDown, BREAKDOWN_OF_LABELS } from '../../main/api/contract';
import { namesOf } from '../attributes/conditions';
import { Card } from '../components/Card';
import { useWorkbench } from '../explorer/workbench';
import { Choice } from '../fields/Choice';
import { number, percent, percentRange } from '../format';
import type { ScoresProps } from './ClassScores';
import { RowHeading } from './RowHeading';

const MOST_LISTED = 300;

/** Where the model is weak: at which site, on which camera, at what time. */
export function AttributeScores({ evaluation, onOpen }: ScoresProps) {
  const { status, items } = useWorkbench();
  const [name, setName] = useState(status.heldOut.at(-1)?.attribute);
  const attribute = items.attributes.find((each) => each.name === name) ?? items.attributes.at(0);
  const scores = useMemo(() => attribute && breakDown(evaluation, attribute), [evaluation, attribute]);
  if (!attribute || !scores) return null;
  return (
    <Card
      title="By attribute"
      aside={
        <Choice
          size="xs"
          w={180}
          aria-label="Attribute"
          choices={namesOf(items.attributes)}
          value={attribute.name}
          onChange={setName}
        />
      }
      text={[
        evaluation.basis !== 'test' && BREAKDOWN_OF_LABELS,
        scores.length > MOST_LISTED && `The first ${MOST_LISTED} of ${number(scores.length)} values.`,
      ]
        .filter(Boolean)
        .join(' ')}
    >
      <Table.ScrollContainer minWidth={0} maxHeight={460} type="native" tabIndex={0}>
        <Table stickyHeader layout="fixed" style={{ fontVariantNumeric: 'tabular-nums' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{attribute.name}</Table.Th>
              {['Images', 'Accuracy', 'Interval, at 95%'].map((heading) => (
                <Table.Th key={heading} w={140} ta="right">
                  {heading}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {scores.slice(0, MOST_LISTED).map((score) => (
              <Table.Tr key={score.value} ta="right">
                <RowHeading
                  title={score.value}
                  onOpen={() => onOpen(`${attribute.name} ${score.value}, the mistakes first`, score.ids)}
                />
                <Table.Td>{number(score.ids.length)}</Table.Td>
                <Table.Td>{percent(score.accuracy)}</Table.Td>
                <Table.Td>{percentRange(score)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Card>
  );
}
