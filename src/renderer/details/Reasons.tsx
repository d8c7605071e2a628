import { Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { describeFault } from '../../main/api/contract';
import { LinkButton } from '../components/buttons';
import { Hint } from '../components/text';
import { queries } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { list, number } from '../format';
import { bitsOf, FAULTS } from '../items/items';
import { Tile } from '../pictures/Picture';
import { Thumbnails } from '../pictures/Thumbnails';
import { useImages } from '../pictures/use-images';
import { useWorkbench } from '../workbench/workbench';
import { SETTLE_MS } from './settle';

const SHOWN = 4;

/** Why an image is worth labeling or not, in plain words. */
export function Reasons({ id, gain, explorer }: { id: number; gain: number | null; explorer: Explorer }) {
  const { status, task, items, surveying } = useWorkbench();
  const [settled] = useDebouncedValue(id, SETTLE_MS);
  const { data: explanation } = useQuery(
    queries.explain.queryOptions({
      input: { project: status.project, id },
      enabled: settled === id && items.survey !== null,
      gcTime: 0,
    }),
  );
  const { data: strategies } = useQuery(queries.strategies.queryOptions({ staleTime: 'static' }));
  const strategy = strategies?.find(({ name }) => name === status.batches.at(0)?.settings.strategy);
  const findings = items.findingsOf(id).map(({ title }) => title.toLowerCase());
  const image = useImages([id])(id);
  const inBatch = items.rankOf(id) <= explorer.budget;

  return (
    <Stack role="group" aria-label="Why this image" gap="xs">
      {gain !== null && strategy && (
        <Sentence>
          Its <b>gain is {gain.toPrecision(2)}</b>: {strategy.gain}.
        </Sentence>
      )}
      {items.pickOf(id)?.region && (
        <Sentence>
          The <b>dotted part</b> earned it its place: the labels lack objects like it.
        </Sentence>
      )}
      {!items.survey && (
        <Hint>
          The survey of the pool will say more.{' '}
          {surveying.state !== 'working' && (
            <LinkButton onClick={surveying.restart}>Start it again</LinkButton>
          )}
        </Hint>
      )}
      {explanation && (
        <>
          {task.words.guess && explanation.likely.length > 0 && (
            <Sentence>
              {items.labelOf(id) === undefined ? 'It is likely' : 'By the other labels, it is likely'}{' '}
              {task.words.guess(explanation.likely)}
              {items.has(id, bitsOf(...FAULTS)) && ', though a flawed image can mislead the guess'}.
            </Sentence>
          )}
          <Sentence>
            {findings.length > 0 ? (
              <>
                It is flagged under <b>{list(findings)}</b>.
              </>
            ) : (
              `No fault was found in ${status.hasImages ? 'it' : 'its features'}.`
            )}
          </Sentence>
          {explanation.faults.slice(0, SHOWN).map((fault, place) => (
            <div key={place}>
              <Sentence>{describeFault(fault)}</Sentence>
              <Tile image={image} size="preview" fit="contain" region={fault.box} ratio={4 / 3} />
            </div>
          ))}
          {items.isInPool(id) && (
            <StandsFor
              ids={explanation.standsFor}
              verb={inBatch ? 'stands' : 'would stand'}
              onOpen={() => explorer.openList('What it stands for', [id, ...explanation.standsFor])}
            />
          )}
          {explanation.nearestLabeled.length > 0 && (
            <div>
              <Sentence>The nearest labeled images:</Sentence>
              <Thumbnails
                columns={SHOWN}
                ids={explanation.nearestLabeled.map((near) => near.id)}
                captions={explanation.nearestLabeled.map((near) => near.class)}
              />
            </div>
          )}
        </>
      )}
    </Stack>
  );
}

function Sentence({ children }: { children: ReactNode }) {
  return (
    <Text size="sm" mb={2}>
      {children}
    </Text>
  );
}

function StandsFor({ ids, verb, onOpen }: { ids: number[]; verb: string; onOpen: () => void }) {
  if (ids.length === 0) return <Sentence>It {verb} for itself alone.</Sentence>;
  return (
    <div>
      <Sentence>
        It {verb} for <b>{number(ids.length)} more</b>, with no nearer pick or label:
      </Sentence>
      <Thumbnails
        columns={SHOWN}
        ids={ids.slice(0, SHOWN)}
        action={{ label: 'Show what it stands for', run: onOpen }}
      />
    </div>
  );
}
