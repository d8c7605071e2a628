import { Box, Button, Center, Group, Loader, Modal, SimpleGrid, Slider, Stack, Text } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import { bisectLeft, bisectRight, nice, tickStep } from 'd3';
import { useMemo, useState } from 'react';
import type { Finding } from '../../main/api/contract';
import { Hint, SmallPrint } from '../components/text';
import { queries, refresh } from '../engine/client';
import { showFailure } from '../engine/jobs';
import { images } from '../format';
import { scoresQuery } from '../items/columns';
import { inScope } from '../items/filter';
import { Thumbnails } from '../pictures/Thumbnails';
import { useWorkbench } from '../workbench/workbench';
import { Histogram } from './Histogram';

interface Props {
  finding: Finding;
  onClose: () => void;
  onShow: () => void;
}

const SLIDER_STEPS = 300;
const EXAMPLES = 8;
const SAVE_AFTER_MS = 400;

export function ThresholdDialog({ finding, onClose, onShow }: Props) {
  const { data: scores } = useQuery(scoresQuery(useWorkbench().status.project, finding.name));
  return (
    <Modal opened centered size={780} title={finding.title} onClose={onClose}>
      {scores ? (
        <Adjuster finding={finding} scores={scores} onShow={onShow} />
      ) : (
        <Center h={440}>
          <Loader />
        </Center>
      )}
    </Modal>
  );
}

function Adjuster({ finding, scores, onShow }: Omit<Props, 'onClose'> & { scores: Float32Array }) {
  const { name, among, flagsBelow, measure, meaning } = finding;
  const usual = finding.usual ?? finding.threshold;
  const { status, items } = useWorkbench();
  const [threshold, setThreshold] = useState(finding.threshold);
  const saving = useMutation(
    queries.setThreshold.mutationOptions({
      scope: { id: 'threshold' },
      onError: showFailure,
      onSettled: () => refresh('health', 'survey'),
    }),
  );
  const requestFor = (value: number) => ({
    project: status.project,
    finding: name,
    threshold: value === usual ? null : value,
  });
  // An arrow key that is held moves it many times a second.
  const save = useDebouncedCallback((value: number) => saving.mutate(requestFor(value)), {
    delay: SAVE_AFTER_MS,
    flushOnUnmount: true,
  });

  const { rising, values, domain } = useMemo(() => {
    const ids = items.catalogue.ids
      .filter(inScope(among, items, 0))
      .filter((id) => Number.isFinite(scores[id]))
      .sort((a, b) => scores[a] - scores[b]);
    const sorted = Float32Array.from(ids, (id) => scores[id]);
    const [low, high] = [Math.min(usual, sorted.at(0) ?? 0), Math.max(usual, sorted.at(-1) ?? 0)];
    return { rising: ids, values: sorted, domain: nice(low, high > low ? high : low + 1, 20) };
  }, [items, scores, among, usual]);

  const cut = (flagsBelow ? bisectLeft : bisectRight)(values, threshold);
  const sides = [
    { isFlagged: flagsBelow, count: cut, ids: [...rising.subarray(Math.max(0, cut - EXAMPLES), cut)] },
    { isFlagged: !flagsBelow, count: values.length - cut, ids: [...rising.subarray(cut, cut + EXAMPLES)] },
  ];
  const flagged = sides[flagsBelow ? 0 : 1].count;
  const show = (): void => saving.mutate(requestFor(threshold), { onSuccess: onShow });

  return (
    <Stack gap="sm">
      <Hint>{meaning}</Hint>
      <div>
        <Box px={8} pb={18}>
          <Histogram
            label={`Histogram of ${measure.toLowerCase()}`}
            values={values}
            domain={domain}
            threshold={threshold}
            flagsBelow={flagsBelow}
          />
        </Box>
        <Slider
          thumbLabel="Threshold"
          label={null}
          styles={{ bar: { display: 'none' } }}
          min={domain[0]}
          max={domain[1]}
          step={tickStep(...domain, SLIDER_STEPS)}
          value={threshold}
          onChange={setThreshold}
          onChangeEnd={save}
        />
        <SmallPrint ta="center" mt={4}>
          {measure}: flagged {flagsBelow ? 'below' : 'above'} {Number(threshold.toPrecision(3))}
        </SmallPrint>
      </div>
      <SimpleGrid cols={2} spacing="xl" mih={208}>
        {sides.map(({ isFlagged, count, ids }) => (
          <Stack
            key={String(isFlagged)}
            role="group"
            aria-label={isFlagged ? 'Flagged' : 'Not flagged'}
            gap={4}
          >
            <Text size="sm">
              <b>
                {images(count)} {isFlagged ? 'flagged' : 'not flagged'}
              </b>
              {count > 0 && ', the closest calls:'}
            </Text>
            <Thumbnails ids={ids} columns={EXAMPLES / 2} />
          </Stack>
        ))}
      </SimpleGrid>
      <Group justify="flex-end" gap="xs">
        <Button
          variant="default"
          disabled={threshold === usual}
          onClick={() => {
            setThreshold(usual);
            save(usual);
          }}
        >
          Back to the usual
        </Button>
        <Button disabled={flagged === 0} onClick={show}>
          Show the flagged
        </Button>
      </Group>
    </Stack>
  );
}
