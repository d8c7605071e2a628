import { TASK_NAMES, TASK_TRAITS, type Status, type TaskName } from '../../main/api/contract';
import { useJobs } from '../engine/jobs';
import { Choice } from '../fields/Choice';
import { CONTROL } from '../messages/remedies';
import { useAdd } from './adding';

const TITLES = Object.fromEntries(TASK_NAMES.map((name) => [name, TASK_TRAITS[name].title])) as Record<
  TaskName,
  string
>;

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
