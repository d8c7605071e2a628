import { Alert, Group, Progress, Text } from '@mantine/core';
import { IconAlertCircle, IconInfoCircle } from '@tabler/icons-react';
import { describeTimeLeft } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Hint } from '../components/text';
import { useJobs, useProgress } from '../engine/jobs';
import { number } from '../format';
import { MessageView } from '../messages/MessageView';

export function JobBar() {
  const { running, failure, notice, dismissFailure, dismissNotice } = useJobs();
  const banner = { radius: 0, withCloseButton: true, closeButtonLabel: 'Dismiss' };
  return (
    <div>
      {notice && !failure && (
        <Alert {...banner} role="note" py="xs" icon={<IconInfoCircle />} onClose={dismissNotice}>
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
  const { cancel } = useJobs();
  const { stage, done, total, secondsLeft } = useProgress() ?? {
    stage: title,
    done: 0,
    total: null,
    secondsLeft: null,
  };
  const amount = total ? `${number(done)} of ${number(total)}` : done > 0 && number(done);
  return (
    <Group
      component="section"
      aria-label="Running job"
      h={48}
      px="md"
      wrap="nowrap"
      style={{ borderTop: '1px solid var(--line)' }}
    >
      <Text role="status" size="sm" fw={500} w={300} truncate>
        {stage}
      </Text>
      <Progress
        flex={1}
        aria-label={stage}
        value={total ? (100 * done) / total : 100}
        animated={!total}
        transitionDuration={0}
      />
      <Hint w={240}>
        {[amount, secondsLeft && describeTimeLeft(secondsLeft)].filter(Boolean).join(' · ')}
      </Hint>
      <SmallButton onClick={cancel}>Cancel</SmallButton>
    </Group>
  );
}
