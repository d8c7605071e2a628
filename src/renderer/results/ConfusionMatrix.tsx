import { index, sort } from 'd3-array';
import type { ModelScore } from '../../main/api/contract';
import { Card } from '../components/Card';
import { images } from '../format';
import type { ScoresProps } from './ClassScores';
import styles from './ConfusionMatrix.module.css';

const MOST_CLASSES = 14;
/** How strong a cell's colour is with one image, and with all of its row. Its text must stay readable. */
const TINT = { least: 12, most: 50 };

export function ConfusionMatrix({ evaluation, onOpen }: ScoresProps) {
  const shown = mostConfused(evaluation);
  const cells = index(
    evaluation.confusion,
    ({ label }) => label,
    ({ predicted }) => predicted,
  );
  const which =
    shown.length < evaluation.classes.length
      ? ` These are the ${shown.length} classes that it confuses most.`
      : '';

  function cellFor({ name: label, images: inRow }: ModelScore['classes'][number], predicted: string) {
    const ids = cells.get(label)?.get(predicted)?.ids;
    if (!ids) return null;
    const title = label === predicted ? `${label}, rightly` : `${label} taken for ${predicted}`;
    const tint = TINT.least + (TINT.most - TINT.least) * Math.sqrt(ids.length / inRow);
    return (
      <button
        type="button"
        title={title}
        aria-label={`${title}: ${images(ids.length)}`}
        style={{
          background: `color-mix(in srgb, var(--mantine-color-${label === predicted ? 'indigo' : 'red'}-6) ${tint}%, transparent)`,
        }}
        onClick={() => onOpen(title, ids)}
      >
        {ids.length}
      </button>
    );
  }

  return (
    <Card
      title="What it takes for what"
      text={`A row is people’s label, and a column the model’s. A cell opens its images.${which}`}
    >
      <table className={styles.matrix}>
        <thead>
          <tr>
            <td />
            {shown.map(({ name }) => (
              <th key={name} scope="col" title={name}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((row) => (
            <tr key={row.name}>
              <th scope="row" title={row.name}>
                {row.name}
              </th>
              {shown.map(({ name }) => (
                <td key={name}>{cellFor(row, name)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

/** In their usual order. */
function mostConfused({ classes, confusion }: ModelScore): ModelScore['classes'] {
  const mistakes = sort(
    confusion.filter(({ label, predicted }) => label !== predicted),
    ({ ids }) => -ids.length,
  );
  const names = new Set([
    ...mistakes.flatMap(({ label, predicted }) => [label, predicted]),
    ...classes.map(({ name }) => name),
  ]);
  const chosen = [...names].slice(0, MOST_CLASSES);
  return classes.filter(({ name }) => chosen.includes(name));
}
