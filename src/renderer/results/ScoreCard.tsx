import { Group, Text } from '@mantine/core';
import { least, sum } from 'd3';
import {
  asTitle,
  figureBy,
  weakestFirst,
  type ClassScore,
  type ModelScore,
  type ReportedEvaluation,
} from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Card } from '../components/Card';
import { Figures } from '../components/Figures';
import { RevealButton } from '../components/RevealButton';
import { Hint } from '../components/text';
import { Warnings } from '../components/Warning';
import type { BackgroundJob } from '../engine/background';
import { number, percent, percentRange, sentences } from '../format';
import { Activity } from '../shell/Activity';

interface Props {
  evaluation: ReportedEvaluation;
  job: BackgroundJob<unknown>;
}

/** The figures of the whole project: its model's, or where it has none, its labels'. */
export function ScoreCard({ evaluation, job }: Props) {
  const { labels, meanAveragePrecision, classes, meaning, warnings, report } = evaluation;
  const score = evaluation.accuracy !== null && evaluation;
  const ofWholes = 'confusion' in evaluation && evaluation;
  const [leading, isBalanced] = [
    score && figureBy(score.measure, score),
    score && score.measure === 'balanced',
  ];
  const weakest = weakestFirst(classes).at(0);
  const boxes = sum(classes, (one) => one.boxes);
  return (
    <Card
      title={score ? `${asTitle(score.metric)} now` : 'The labels so far'}
      aside={<RevealButton path={report}>Show your report</RevealButton>}
    >
      {leading && (
        <Group gap="xs" align="baseline">
          <Text fz={44} fw={600} lh={1.1} c={job.state === 'done' ? 'var(--accent)' : 'dimmed'}>
            {percent(leading.accuracy, 1)}
          </Text>
          {isBalanced && <Text c="dimmed">with classes equal</Text>}
        </Group>
      )}
      <Figures
        figures={{
          'Interval, at 95%': leading && percentRange(leading),
          'Always guessing': ofWholes && isBalanced && percent(ofWholes.majority.balanced),
          'With classes equal': ofWholes && !isBalanced && percent(ofWholes.balanced, 1),
          'Mean average precision': meanAveragePrecision !== null && percent(meanAveragePrecision, 1),
          [score ? 'Labels trained on' : 'Labeled images']: number(labels),
          Objects: boxes > 0 && number(boxes),
        }}
      />
      {ofWholes && (
        <Text size="sm">
          The weakest class is <b>{ofWholes.weakest.name}</b>, of which the model finds{' '}
          {recallOf(ofWholes.weakest)}. {isBalanced && describeUneven(ofWholes)}
        </Text>
      )}
      {typeof weakest?.score === 'number' && (
        <Text size="sm">
          The weakest class is <b>{weakest.name}</b>, at {percent(weakest.score)}.
        </Text>
      )}
      <Hint>{meaning}</Hint>
      <Warnings messages={warnings} />
      <Group h={24} mt="auto">
        <Activity name="Evaluating" {...job} />
        {job.state === 'stopped' && (
          <SmallButton size="compact-xs" onClick={job.restart}>
            Bring it up to date
          </SmallButton>
        )}
      </Group>
    </Card>
  );
}

function recallOf({ recall, low, high }: Pick<ClassScore, 'recall' | 'low' | 'high'>): string | false {
  return (
    recall !== null && low !== null && high !== null && `${percent(recall)} (${percentRange({ low, high })})`
  );
}

function describeUneven({ classes, weakest, accuracy, majority, unit }: ModelScore): string {
  const rarest = least(classes, ({ images }) => images);
  const found = rarest && rarest.name !== weakest.name && recallOf(rarest);
  return sentences(
    found && `Of the rarest, ${rarest.name}, it finds ${found}.`,
    `Of all ${unit} it gets ${percent(accuracy)} right, and always guessing ${majority.name} gets ${percent(majority.accuracy)}.`,
  );
}
