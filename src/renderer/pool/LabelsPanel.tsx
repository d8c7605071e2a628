import { Group } from '@mantine/core';
import { IconFolders, IconKeyboard, IconTable } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { Status } from '../../main/api/contract';
import { ClassBars } from '../charts/ClassBars';
import { ClassesButton } from '../classes/ClassEditor';
import { Hint } from '../components/text';
import { desktop, queries } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { useBusy } from '../engine/jobs';
import { Choice } from '../fields/Choice';
import { CONTROL } from '../messages/remedies';
import { PathButton } from '../picker/picker';
import { DropPanel } from '../shell/DropTarget';
import { useWorkbench } from '../workbench/workbench';
import { useAdd } from './adding';
import { LabelSourceRow } from './LabelSourceRow';
import { OutlineButton } from './OutlineButton';

export function LabelsPanel({ status, onLabel }: { status: Status; onLabel: () => void }) {
  const [add, { task }] = [useAdd(), useWorkbench()];
  const addLabels = (labels: string): void => add({ labels });
  return (
    <DropPanel title="Labels" onDrop={addLabels}>
      <TaskChoice status={status} />
      {status.labelSources.length === 0 && (
        <Hint>
          A few hundred labeled images teach labelpick what is useful. {desktop ? 'Drop or choose' : 'Choose'}{' '}
          a folder with a subfolder for each class, a table with path and label columns, or boxes or masks as
          YOLO, COCO, VOC or PNGs. With none yet, make them here.
        </Hint>
      )}
      {status.labelSources.map((source) => (
        <LabelSourceRow key={source.id} source={source} />
      ))}
      <Group gap="xs">
        <PathButton
          icon={IconFolders}
          ask={{
            kind: 'folder',
            title: 'Choose the folder of class folders, or a dataset with boxes or masks',
          }}
          onPick={addLabels}
        >
          {task.words.addFolder}
        </PathButton>
        <PathButton
          icon={IconTable}
          ask={{ kind: 'labels', title: 'Choose a table, or a labeling tool’s export' }}
          onPick={addLabels}
        >
          Add a table
        </PathButton>
        <JobButton icon={IconKeyboard} disabled={status.pool === 0} onClick={onLabel}>
          Label some here
        </JobButton>
        <ClassesButton />
        {status.mayOutline && status.labeled > 0 && <OutlineButton />}
      </Group>
      <ClassBars label="Classes" classes={status.classes} boxes={status.boxes} />
    </DropPanel>
  );
}

function TaskChoice({ status: { task, mayChangeTask } }: { status: Status }) {
  const add = useAdd();
  const busy = useBusy();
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
