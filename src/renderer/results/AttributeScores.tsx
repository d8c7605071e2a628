import { useMemo, useState } from 'react';
import {
  breakDown,
  BREAKDOWN_OF_LABELS,
  type ModelScore,
  type ObjectScore,
  asTitle,
} from '../../main/api/contract';
import { Card } from '../components/Card';
import { FigureTable, MOST_ROWS } from '../components/FigureTable';
import type { Explorer } from '../explorer/use-explorer';
import { Choice, choicesOf } from '../fields/Choice';
import { number, percent, percentRange, sentences } from '../format';
import { useWorkbench } from '../workbench/workbench';

/** Where the model is weak: at which site, on which camera, at what time. */
export function AttributeScores({
  score,
  explorer,
}: {
  score: ModelScore | ObjectScore;
  explorer: Explorer;
}) {
  const { status, items } = useWorkbench();
  const [name, setName] = useState(status.heldOut.at(-1)?.attribute);
  const attribute = items.attributes.find((each) => each.name === name) ?? items.attributes.at(0);
  const scores = useMemo(() => attribute && breakDown(score, attribute), [score, attribute]);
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
        score.basis !== 'test' && BREAKDOWN_OF_LABELS,
        scores.length > MOST_ROWS && `The first ${MOST_ROWS} of ${number(scores.length)} values.`,
      )}
    >
      <FigureTable
        subject={attribute.name}
        rows={scores}
        nameOf={({ value }) => value}
        onOpen={({ value, ids }) => explorer.openList(`${attribute.name} ${value}, the mistakes first`, ids)}
        columns={{
          Images: ({ ids }) => number(ids.length),
          ['worst' in score ? 'Agreement' : asTitle(score.metric)]: ({ accuracy }) => percent(accuracy),
          'Interval, at 95%': percentRange,
        }}
      />
    </Card>
  );
}
