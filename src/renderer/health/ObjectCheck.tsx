import { Group } from '@mantine/core';
import { TOO_FEW_OBJECTS } from '../../main/api/contract';
import { Card } from '../components/Card';
import { SmallPrint } from '../components/text';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { jobs, run } from '../engine/jobs';
import { count } from '../format';
import { useWorkbench } from '../workbench/workbench';

/** It takes a few models, so it is not part of the survey. */
export function ObjectCheck({ unchecked }: { unchecked: number }) {
  const { project } = useWorkbench().status;
  async function check(): Promise<void> {
    const isDone = await run('Checking the objects', (call) => api.checkObjects({ project }, call));
    if (isDone === false) jobs.failure.set(TOO_FEW_OBJECTS);
  }
  return (
    <Card title="Unchecked objects" aside={count(unchecked, 'label')}>
      <SmallPrint flex={1}>
        A model of the other labels can look for objects that are missing, of the wrong class or loosely
        drawn. That takes a few minutes.
      </SmallPrint>
      <Group>
        <JobButton variant="light" onClick={() => void check()}>
          Check the objects
        </JobButton>
      </Group>
    </Card>
  );
}
