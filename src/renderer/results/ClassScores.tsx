import { sort } from 'd3';
import { classColumnsOf, weakestFirst, type ClassScore, type Evaluation } from '../../main/api/contract';
import { Card } from '../components/Card';
import { FigureTable, MOST_ROWS } from '../components/FigureTable';
import type { Explorer } from '../explorer/use-explorer';
import { number, percent, sentences } from '../format';

export function ClassScores({ evaluation, explorer }: { evaluation: Evaluation; explorer: Explorer }) {
  const { classes } = evaluation;
  const confusion = 'confusion' in evaluation ? evaluation.confusion : [];

  /** Its scored images, or with none, its labeled ones. */
  function open({ name }: ClassScore): void {
    const cells = confusion.filter(({ label }) => label === name);
    const ids = sort(cells, ({ predicted }) => predicted === name).flatMap((cell) => cell.ids);
    if (ids.length > 0) explorer.openList(`${name}, the mistakes first`, ids);
    else explorer.open({ filter: { scope: 'labeled', class: name }, sort: 'path' });
  }
  const columns = classColumnsOf(classes).map(({ figure, title, isShare }) => {
    const cellOf = ({ [figure]: value }: ClassScore) =>
      value === null ? null : isShare ? percent(value) : number(value);
    return [title, cellOf] as const;
  });
  const text = sentences(
    confusion.length > 0 &&
      `The weakest ${classes.length > MOST_ROWS ? MOST_ROWS : 'first'}. Recall is how much of a class the model finds, and precision how often it is right when it names the class.`,
    classes.some(({ coverage }) => coverage !== null) &&
      'A class with a low coverage has objects in the pool that are unlike any labeled one.',
  );

  return (
    <Card title="By class" text={text}>
      <FigureTable
        subject="Class"
        rows={weakestFirst(classes)}
        nameOf={({ name }) => name}
        onOpen={open}
        columns={Object.fromEntries(columns)}
      />
    </Card>
  );
}
