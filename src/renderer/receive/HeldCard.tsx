import { SimpleGrid } from '@mantine/core';
import type { HeldSpelling } from '../../main/api/contract';
import { Card } from '../components/Card';
import { ProblemList } from '../components/ProblemList';
import { Hint } from '../components/text';
import { api } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { useWorkbench } from '../explorer/workbench';
import { number } from '../format';
import { CONTROL } from '../messages/remedies';
import { MeaningSelect } from './MeaningSelect';
import { MOST_SHOWN } from './NewClasses';

/** The spellings whose answers wait for the owner. */
export function HeldCard({ held }: { held: HeldSpelling[] }) {
  const { status, preview } = useWorkbench();
  const { busy } = useJobs();
  if (held.length === 0) return null;

  function settle(from: string, to: string | null): void {
    const meaning = to === null ? 'a skip' : to === from ? 'a class of its own' : `“${to}”`;
    preview.show({
      title: `Take “${from}” for ${meaning}`,
      text: 'Later files are read that way too. Your files are not touched.',
      action: 'Take it so',
      start: (request, call) => api.renameClass({ ...request, from, to }, call),
    });
  }
  return (
    <Card title="Held back" text="These may be no classes. Their answers count once you say what they mean.">
      <SimpleGrid ref={CONTROL.mapSpellings} cols={3} verticalSpacing="xs">
        {held.slice(0, MOST_SHOWN).map((one) => (
          <MeaningSelect
            key={one.spelling}
            spelling={one.spelling}
            held={one}
            meaning={undefined}
            disabled={busy}
            onChange={(meaning) => meaning !== undefined && settle(one.spelling, meaning)}
          />
        ))}
      </SimpleGrid>
      {held.length > MOST_SHOWN && <Hint>{number(held.length - MOST_SHOWN)} more will follow these.</Hint>}
      <ProblemList
        title="Their images"
        explanation="These have an answer that is held back."
        problems={held.flatMap(({ spelling, paths }) =>
          paths.map((path) => ({ path, reason: `It was called “${spelling}”.` })),
        )}
      />
    </Card>
  );
}
