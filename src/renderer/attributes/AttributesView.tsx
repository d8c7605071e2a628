import { Group, SimpleGrid } from '@mantine/core';
import { IconTable } from '@tabler/icons-react';
import { range, sort } from 'd3';
import { useMemo } from 'react';
import { type Attribute, facetOf, countParts } from '../../main/api/contract';
import { PAIR_COLOURS, PairedBars, SeriesName } from '../charts/PairedBars';
import { Card, Page } from '../components/Card';
import { Notice } from '../components/Notice';
import type { Explorer } from '../explorer/use-explorer';
import { number, images } from '../format';
import { applyFilter } from '../items/filter';
import { useWorkbench } from '../workbench/workbench';
import { FacetChart } from './FacetChart';

const MOST_STRETCHES = 90;
const MOST_LISTED = 12;
const [BATCH_COLOUR, POOL_COLOUR] = PAIR_COLOURS;

/** How the pool and the batch are spread over each attribute. */
export function AttributesView({ explorer }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const { budget } = explorer;
  const [pool, batch] = useMemo(
    () =>
      (['pool', 'batch'] as const).map((scope) => applyFilter(items.catalogue.ids, items, { scope }, budget)),
    [items, budget],
  );
  if (items.attributes.length === 0)
    return (
      <Notice
        icon={IconTable}
        title="Nothing is known of these images but their names"
        text="They have no subfolders or EXIF. To filter, cap and score by site, camera or time, add a table of metadata in the Pool step."
      />
    );
  return (
    <Page label="Attributes">
      <SimpleGrid type="container" cols={{ base: 1, '54em': 2 }}>
        {items.attributes.map((attribute) => (
          <Spread
            key={attribute.name}
            {...{ attribute, pool, batch }}
            onOpen={(where) =>
              explorer.open({ ...explorer.usual, filter: { ...explorer.usual.filter, where } })
            }
          />
        ))}
      </SimpleGrid>
    </Page>
  );
}

interface SpreadProps {
  attribute: Attribute;
  pool: Int32Array;
  batch: Int32Array;
  onOpen: (where: string[]) => void;
}

function Spread({ attribute, pool, batch, onOpen }: SpreadProps) {
  const facet = useMemo(() => facetOf(attribute, MOST_STRETCHES), [attribute]);
  const [inPool, inBatch] = useMemo(
    () => [pool, batch].map((ids) => countParts(facet, ids)),
    [facet, pool, batch],
  );
  const { name } = attribute;
  const open = (part: number): void => onOpen(facet.parts[part].where);

  if (facet.isContinuous) {
    const series = [
      { title: 'in the pool', counts: inPool, colour: () => POOL_COLOUR },
      ...(batch.length > 0 ? [{ title: 'in the batch', counts: inBatch, colour: () => BATCH_COLOUR }] : []),
    ];
    const without = inPool[inPool.length - 1];
    const legend = (
      <Group fz="xs" wrap="nowrap">
        {series.map(({ title }, layer) => (
          <SeriesName key={title} name={`Share ${title}`} side={1 - layer} />
        ))}
      </Group>
    );
    return (
      <Card title={name} aside={legend} text={without > 0 && `It is not known for ${images(without)}.`}>
        <FacetChart label={`Images by ${name}`} facet={facet} series={series} onChoose={open} />
      </Card>
    );
  }

  const shareOf = (part: number): [number, number] => [
    inBatch[part] / (batch.length || 1),
    inPool[part] / (pool.length || 1),
  ];
  const present = range(inPool.length).filter((part) => inPool[part] + inBatch[part] > 0);
  const listed = sort(present, (part) => -Math.max(...shareOf(part))).slice(0, MOST_LISTED);
  const rows = listed.map((part) => ({
    name: facet.parts[part].title,
    shares: shareOf(part),
    counts: [inBatch[part], inPool[part]],
  }));
  return (
    <Card
      title={name}
      text={
        listed.length < present.length && `The ${listed.length} largest of ${number(present.length)} values.`
      }
    >
      <PairedBars
        headings={['Value', 'Batch', 'Pool']}
        rows={rows}
        onOpen={(title) => open(listed[rows.findIndex((row) => row.name === title)])}
      />
    </Card>
  );
}
