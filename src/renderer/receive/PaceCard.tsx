import { Text } from '@mantine/core';
import { describeEffortFit, describeRate, nameOfAnnotator, type Pace } from '../../main/api/contract';
import { Card } from '../components/Card';
import { FigureTable } from '../components/FigureTable';
import { number } from '../format';
import { useEffortFit } from './use-effort-fit';

const BANDS = ['Most familiar', 'Familiar', 'In between', 'Unfamiliar', 'Least familiar'];

export function PaceCard({ paces }: { paces: Pace[] }) {
  const fit = useEffortFit();
  return (
    <Card
      title="Pace"
      text="Pauses are left out. A planted image is a known one of another class, put into a grid."
    >
      <FigureTable
        subject="Annotator"
        rows={paces}
        nameOf={({ annotator }) => nameOfAnnotator(annotator)}
        columns={{
          Singly: ({ singly }) => singly && describeRate(singly),
          'In the grid': ({ inGrid }) => inGrid && describeRate(inGrid),
          'Planted, missed': ({ planted, missed }) =>
            planted > 0 ? `${number(missed)} of ${number(planted)}` : null,
        }}
      />
      {fit && (
        <>
          <Text size="sm">{describeEffortFit(fit)} Prices by the hour start from that.</Text>
          <FigureTable
            subject="A fifth of the images"
            rows={fit.bands.map((band, place) => ({ ...band, name: BANDS[place] }))}
            nameOf={({ name }) => name}
            columns={{
              'Seconds taken': ({ seconds }) => seconds.toFixed(1),
              'By the fit': ({ unfamiliarity }) =>
                (fit.baseSeconds + unfamiliarity * fit.extraSeconds).toFixed(1),
            }}
          />
        </>
      )}
    </Card>
  );
}
