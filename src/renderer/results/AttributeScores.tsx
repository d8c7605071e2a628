import { useMemo, useState } from 'react';
import { breakDown, BREAKDOWN_OF_LABELS } from '../../main/api/contract';
import { Card } from '../components/Card';
import { FigureTable, MOST_ROWS } from '../components/FigureTable';
import { useWorkbench } from '../explorer/workbench';
import { Choice, choicesOf } from '../fields/Choice';
import { number, percent, percentRange, sentences } from '../format';
import type { ScoresProps } from './ClassScores';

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
          choices={choicesOf(items.attributes)}
          value={attribute.name}
          onChange={setName}
        />
      }
      text={sentences(
        evaluation.basis !== 'test' && BREAKDOWN_OF_LABELS,
        scores.length > MOST_ROWS && `The first ${MOST_ROWS} of ${number(scores.length)} values.`,
      )}
    >
      <FigureTable
        subject={attribute.name}
        rows={scores}
        nameOf={({ value }) => value}
        onOpen={({ value, ids }) => onOpen(`${attribute.name} ${value}, the mistakes first`, ids)}
        columns={{
          Images: ({ ids }) => number(ids.length),
          Accuracy: ({ accuracy }) => percent(accuracy),
          'Interval, at 95%': percentRange,
        }}
      />
    </Card>
  );
}
