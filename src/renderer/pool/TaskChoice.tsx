import { TASK_NAMES, type Status } from '../../main/api/contract';
import { useJobs } from '../engine/jobs';
import { Choice, choicesOf } from '../fields/Choice';
import { CONTROL } from '../messages/remedies';
import { pageOf } from '../project/task-pages';
import { useAdd } from './adding';

const TITLES = choicesOf(TASK_NAMES.map((name) => pageOf(name).rules));

export function TaskChoice({ status: { task, mayChangeTask } }: { status: Status }) {
  const add = useAdd();
  const { busy } = useJobs();
  return (
    <Choice
      ref={CONTROL.chooseTask}
      aria-label="What a label is"
      size="xs"
      description={mayChangeTask && 'If you leave this, the first labels that you add decide it.'}
      disabled={busy || !mayChangeTask}
      choices={TITLES}
      value={task}
      onChange={(next) => add({ task: next })}
    />
  );
}
