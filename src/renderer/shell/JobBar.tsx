import { Alert, Text } from '@mantine/core';
import { IconAlertCircle, IconInfoCircle } from '@tabler/icons-react';
import { SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { Hint } from '../components/text';
import { dismissFailure, jobs } from '../engine/jobs';
import { number } from '../format';
import { MessageView } from '../messages/MessageView';
import { useObserved } from '../observable';
import { ProgressBar, withTimeLeft } from './Activity';

export function JobBar() {
  const [running, failure, said] = [
    useObserved(jobs.running),
    useObserved(jobs.failure),
    useObserved(jobs.said),
  ];
  const notice = (running || !said?.passing) && said?.notice;
  const banner = { radius: 0, withCloseButton: true, closeButtonLabel: 'Dismiss' };
  return (
    <div>
      {notice && !failure && (
        <Alert {...banner} role="note" py="xs" icon={<IconInfoCircle />} onClose={() => jobs.said.set(null)}>
          <MessageView message={notice} />
        </Alert>
      )}
      {failure && (
        <Alert {...banner} color="red" icon={<IconAlertCircle />} onClose={dismissFailure}>
          <MessageView message={failure} />
        </Alert>
      )}
      {running && <RunningJob title={running} />}
    </div>
  );
}

function RunningJob({ title }: { title: string }) {
  const { runner } = jobs;
  const progress = useObserved(runner.progress) ?? { stage: title, done: 0, total: null, secondsLeft: null };
  const { stage, done, total } = progress;
  const amount = total ? `${number(done)} of ${number(total)}` : done > 0 && number(done);
  return (
    <Strip line="borderTop" role="region" aria-label="Running job" h={48} px="md" gap="md" wrap="nowrap">
      <Text role="status" size="sm" fw={500} w={300} truncate>
        {stage}
      </Text>
      <ProgressBar progress={progress} flex={1} />
      <Hint w={240}>{withTimeLeft(amount, progress)}</Hint>
      <SmallButton onClick={runner.stop}>Cancel</SmallButton>
    </Strip>
  );
}
