import { index, sum } from 'd3';
import { describeMistake, mistakesOf, NOTHING_HERE, type ModelScore } from '../../main/api/contract';
import { Card } from '../components/Card';
import type { Explorer } from '../explorer/use-explorer';
import { images, sentences } from '../format';
import styles from './ConfusionMatrix.module.css';

const MOST_CLASSES = 14;
/** How strong a cell's colour is with one image, and with all of its row. Its text must stay readable. */
const TINT = { least: 12, most: 50 };

export function ConfusionMatrix({ score, explorer }: { score: ModelScore; explorer: Explorer }) {
  const shown = mostConfused(score);
  const cells = index(
    score.confusion,
    ({ label }) => label,
    ({ predicted }) => predicted,
  );
  const text = sentences(
    'A row is people’s label, and a column the model’s. A cell opens its images.',
    shown.includes(NOTHING_HERE) && `What it missed or added is confused with “${NOTHING_HERE}”.`,
    score.classes.some(({ name }) => !shown.includes(name)) && 'These are the classes that it confuses most.',
  );

  function cellFor(label: string, predicted: string) {
    const row = cells.get(label);
    const ids = row?.get(predicted)?.ids;
    if (!row || !ids) return null;
    const title = label === predicted ? `${label}, rightly` : describeMistake({ label, predicted });
    const share = ids.length / sum(row.values(), (cell) => cell.ids.length);
    const tint = TINT.least + (TINT.most - TINT.least) * Math.sqrt(share);
    const colour = `var(--mantine-color-${label === predicted ? 'indigo' : 'red'}-6)`;
    return (
      <button
        type="button"
        title={title}
        aria-label={`${title}: ${images(ids.length)}`}
        style={{ background: `color-mix(in srgb, ${colour} ${tint}%, transparent)` }}
        onClick={() => explorer.openList(title, ids)}
      >
        {ids.length}
      </button>
    );
  }

  return (
    <Card title="What it takes for what" text={text}>
      <table className={styles.matrix}>
        <thead>
          <tr>
            <td />
            {shown.map((name) => (
              <th key={name} scope="col" title={name}>
                <span>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((label) => (
            <tr key={label}>
              <th scope="row" title={label}>
                {label}
              </th>
              {shown.map((name) => (
                <td key={name}>{cellFor(label, name)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

/** In their usual order. */
function mostConfused(score: ModelScore): string[] {
  const names = score.classes.map(({ name }) => name);
  const mistaken = mistakesOf(score).flatMap(({ label, predicted }) => [label, predicted]);
  const chosen = [...new Set([...mistaken, ...names])].slice(0, MOST_CLASSES);
  return [...new Set([...names, NOTHING_HERE])].filter((name) => chosen.includes(name));
}
