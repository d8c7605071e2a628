import { sort } from 'd3';
import type { ModelScore } from '../../main/api/contract';
import { Card } from '../components/Card';
import { FigureTable, MOST_ROWS } from '../components/FigureTable';
import { number, percent } from '../format';

export interface ScoresProps {
  evaluation: ModelScore;
  onOpen: (title: string, ids: number[]) => void;
}

export function ClassScores({ evaluation: { classes, confusion }, onOpen }: ScoresProps) {
  function open({ name }: { name: string }): void {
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
      text={`The weakest ${classes.length > MOST_ROWS ? MOST_ROWS : 'first'}. Recall is how much of a class the model finds, and precision how often it is right when it names the class.`}
    >
      <FigureTable
        subject="Class"
        rows={sort(classes, ({ recall }) => recall)}
        nameOf={({ name }) => name}
        onOpen={open}
        columns={{
          Images: ({ images }) => number(images),
          Precision: ({ precision }) => (precision === null ? null : percent(precision)),
          Recall: ({ recall }) => (recall === null ? null : percent(recall)),
        }}
      />
    </Card>
  );
}
