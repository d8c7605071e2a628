import { Button, Group, SegmentedControl, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconAlertCircle, IconHome } from '@tabler/icons-react';
import { usePrefetchQuery, useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { IconButton } from '../components/buttons';
import { Notice } from '../components/Notice';
import { api, describeFailure, queries } from '../engine/client';
import { dismissFailure, useBusy } from '../engine/jobs';
import { catalogueQuery } from '../items/columns';
import { LabelingScreen } from '../labeling/LabelingScreen';
import { subjectAt } from '../labeling/subjects';
import { AddingProvider } from '../pool/adding';
import { PoolStep } from '../pool/PoolStep';
import { PreviewDialog } from '../preview/PreviewDialog';
import { ReceiveStep } from '../receive/ReceiveStep';
import { ResultsStep } from '../results/ResultsStep';
import { SelectStep } from '../select/SelectStep';
import { SendStep } from '../send/SendStep';
import { Shell } from '../shell/Shell';
import { goTo, goToStep, usePlace } from '../use-place';
import { UnsavedBar } from '../viewer/UnsavedBar';
import { UndoBar } from '../workbench/undo';
import { WorkbenchProvider } from '../workbench/workbench';
import { useDisks } from './use-disks';

const STEPS = [
  { value: 'pool', label: 'Pool', Step: PoolStep },
  { value: 'select', label: 'Select', Step: SelectStep },
  { value: 'send', label: 'Label', Step: SendStep },
  { value: 'receive', label: 'Labels back', Step: ReceiveStep },
  { value: 'results', label: 'Results', Step: ResultsStep },
];

export function ProjectScreen({ project }: { project: string }) {
  const place = usePlace();
  const [{ step }, subject] = [place, subjectAt(place)];
  const { value, Step } = STEPS.find(({ value }) => value === step) ?? STEPS[0];
  const { data: status, error } = useQuery(queries.status.queryOptions({ input: { project } }));
  usePrefetchQuery(catalogueQuery(project));
  usePrefetchQuery(queries.marks.queryOptions({ input: { project } }));
  useDisks(project);
  useDocumentTitle(status ? `${status.name} – labelpick` : 'labelpick');
  // Only for the list of recent projects; the status tells of any failure.
  useEffect(() => void api.noteOpened({ project }).catch(() => {}), [project]);

  return (
    <Shell
      title={<ProjectTitle name={status?.name} />}
      steps={
        <SegmentedControl
          aria-label="Step"
          size="sm"
          w="min(31rem, 52vw)"
          data={STEPS.map(({ value, label }) => ({ value, label }))}
          value={value}
          onChange={(step) => goToStep(step)}
        />
      }
    >
      {error ? (
        <Notice icon={IconAlertCircle} title="This project cannot be opened" text={describeFailure(error)}>
          <Button onClick={() => goTo({})}>Back to the start</Button>
        </Notice>
      ) : (
        status && (
          <WorkbenchProvider status={status}>
            <AddingProvider project={project}>
              {subject ? (
                <LabelingScreen key={place.sitting} subject={subject} />
              ) : (
                <>
                  <Step status={status} />
                  <UndoBar />
                  <UnsavedBar />
                </>
              )}
            </AddingProvider>
            <PreviewDialog />
          </WorkbenchProvider>
        )
      )}
    </Shell>
  );
}

function ProjectTitle({ name }: { name: string | undefined }) {
  const busy = useBusy();
  function close(): void {
    dismissFailure();
    goTo({});
  }
  return (
    <Group gap="xs" wrap="nowrap">
      <IconButton icon={IconHome} label="Close the project" disabled={busy} onClick={close} />
      <Title order={1} size="md" lineClamp={1}>
        {name}
      </Title>
    </Group>
  );
}
