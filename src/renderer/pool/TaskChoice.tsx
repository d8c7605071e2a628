import { useQuery } from '@tanstack/react-query';
import type { Status } from '../../main/api/contract';
import { queries } from '../engine/client';
import { useJobs } from '../engine/jobs';
import { Choice } from '../fields/Choice';
import { CONTROL } from '../messages/remedies';
import { useAdd } from './adding';

export function TaskChoice({ status: { task, mayChangeTask } }: { status: Status }) {
  const add = useAdd();
  const { busy } = useJobs();
  const { data: titles = {} } = useQuery(queries.tasks.queryOptions({ staleTime: Infinity }));
  return (
    <Choice
      ref={CONTROL.chooseTask}
      aria-label="What a label is"
      size="xs"
      description={mayChangeTask && 'If you leave this, the first labels that you add decide it.'}
      disabled={busy || !mayChangeTask}
      choices={titles}
      value={task}
      onChange={(next) => add({ task: next })}
    />
  );
}
