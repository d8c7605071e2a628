import { Box, Button } from '@mantine/core';
import { IconAlertCircle, type Icon } from '@tabler/icons-react';
import type { BackgroundJob } from '../engine/background';
import { useBusy } from '../engine/jobs';
import { Activity } from '../shell/Activity';
import { Notice } from './Notice';

interface Props {
  job: BackgroundJob<unknown>;
  icon: Icon;
  /** Such as "The map". */
  subject: string;
  text: string;
}

/** Stands in for a view until its job has a result. */
export function Awaiting({ job, icon, subject, text }: Props) {
  const busy = useBusy();
  if (job.state === 'failed') {
    return (
      <Notice icon={IconAlertCircle} title={`${subject} could not be made`} text={job.failure ?? ''}>
        <Button onClick={job.restart}>Try again</Button>
      </Notice>
    );
  }
  if (job.state === 'stopped') {
    return (
      <Notice icon={icon} title={`${subject} was stopped`} text={text}>
        <Button onClick={job.restart}>Go on</Button>
      </Notice>
    );
  }
  return (
    <Notice
      icon={icon}
      title={`${subject} ${busy ? 'waits for the running job' : 'is being made'}`}
      text={text}
    >
      <Box h={24}>
        <Activity name={subject} {...job} />
      </Box>
    </Notice>
  );
}
