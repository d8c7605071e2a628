import { sort } from 'd3';
import type { ClassPromise } from '../../main/api/contract';
import { FigureTable } from '../components/FigureTable';
import { number, percent } from '../format';

/** What each class can lose to the model. Nothing if there is no such promise. */
export function ClassPromises({ classes }: { classes: ClassPromise[] }) {
  if (classes.every(({ mostLoss }) => mostLoss === 1)) return null;
  const listed = sort(
    classes,
    ({ needsLabels, holdsBack }) => (needsLabels ? -holdsBack : 0),
    ({ mostLoss }) => -mostLoss,
  );
  return (
    <FigureTable
      aria-label="What each class can lose"
      maxHeight={164}
      fz="xs"
      verticalSpacing={3}
      subject="Class"
      rows={listed}
      nameOf={({ name }) => name}
      columns={{
        Labels: ({ labels }) => number(labels),
        'Can lose': ({ mostLoss }) => percent(mostLoss),
        'Holds back': ({ holdsBack }) => number(holdsBack),
      }}
    />
  );
}
