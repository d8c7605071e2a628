import { SimpleGrid } from '@mantine/core';
import { range, sum } from 'd3';
import type { UtilityFit } from '../../main/api/contract';
import { Card } from '../components/Card';
import { SmallPrint } from '../components/text';
import { Warning } from '../components/Warning';
import { percent, sentences } from '../format';
import { Scatter, type ScatterProps } from './Scatter';

/** The distance of two images with nothing in common. */
const UNRELATED = 2;

interface Explained {
  text: string;
  ifPoor: string;
  charts: ScatterProps[];
  caption: string;
}

export function UtilityFitCard({ fit }: { fit: UtilityFit }) {
  const { text, ifPoor, charts, caption } = fit.coverage
    ? explainCoverage(fit, fit.coverage)
    : explainDeepSets(fit);
  return (
    <Card title="The utility model" text={text}>
      {fit.poor && (
        <Warning>The fit is poor, so {ifPoor}. Add labels, or use the recommended strategy.</Warning>
      )}
      <SimpleGrid cols={2} spacing="xl">
        {charts.map((chart) => (
          <Scatter key={chart.xTitle} {...chart} />
        ))}
      </SimpleGrid>
      <SmallPrint>{caption}</SmallPrint>
    </Card>
  );
}

const part = (share: number): string => (share > 0 ? percent(share) : 'none');

function predictionChart({ subsets }: UtilityFit, basis = ''): ScatterProps {
  return {
    diagonal: true,
    xTitle: `Measured accuracy${basis}`,
    yTitle: `Predicted accuracy${basis}`,
    dots: subsets.map(({ score, predicted }) => [score, predicted]),
  };
}

function explainDeepSets(fit: UtilityFit): Explained {
  const bySize: ScatterProps = {
    xTitle: 'Subset size',
    yTitle: 'Accuracy',
    xFormat: ',d',
    dots: fit.subsets.map(({ size, predicted }) => [size, predicted]),
    greyDots: fit.subsets.map(({ size, score }) => [size, score]),
  };
  return {
    text: `Each dot is a subset of your labels that it did not train on. It explains ${part(fit.explained)} of how their accuracies differ, and ${part(fit.beyondSize)} of what their size does not. Only that second part can tell one image from another.`,
    ifPoor: 'this ranking may be no better than random',
    charts: [predictionChart(fit), bySize],
    caption: 'On the right, grey is measured and blue predicted.',
  };
}

function explainCoverage(
  fit: UtilityFit,
  { terms, damagedWorth }: NonNullable<UtilityFit['coverage']>,
): Explained {
  const standsIn = (distance: number): number =>
    sum(terms, ({ width, weight }) => weight * Math.exp(-distance / width));
  const byDistance: ScatterProps = {
    xTitle: 'Distance, where 100% is unrelated',
    yTitle: 'How far an image stands in for another',
    dots: range(201).map((step) => [step / 200, standsIn((UNRELATED * step) / 200)]),
  };
  return {
    text: `DULO trained small models on subsets of your labels, and learned from them how far one image stands in for another. That explains ${part(fit.explained)} of how subsets of one size differ in accuracy.`,
    ifPoor: 'the curve on the left is a guess',
    charts: [byDistance, predictionChart(fit, ', against the average')],
    caption: sentences(
      'On the right, each dot is a subset that it did not learn from.',
      damagedWorth !== null &&
        `It covers sound images only, and to that end a damaged image is worth ${percent(damagedWorth)} of a sound one that is as near.`,
    ),
  };
}
