import type { HeldSpelling } from '../../main/api/contract';
import { Card } from '../components/Card';
import { ProblemList } from '../components/ProblemList';
import { api } from '../engine/client';
import { useBusy } from '../engine/jobs';
import { useWorkbench } from '../workbench/workbench';
import { MeaningSelects, MOST_SHOWN, type Meaning } from './MeaningSelect';

/** The spellings whose answers wait for the owner. */
export function HeldCard({ held }: { held: HeldSpelling[] }) {
  const { preview } = useWorkbench();
  const busy = useBusy();
  if (held.length === 0) return null;

  function settle(from: string, to: Meaning): void {
    if (to === undefined) return;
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
      <MeaningSelects
        spellings={held.slice(0, MOST_SHOWN).map((one) => ({ spelling: one.spelling, held: one }))}
        left={held.length}
        disabled={busy}
        onChange={settle}
      />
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
