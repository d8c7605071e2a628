import { Alert, type AlertProps } from '@mantine/core';
import { textOf, type Message } from '../../main/api/contract';
import { JobButton } from '../engine/JobButton';
import { MessageView } from '../messages/MessageView';
import type { SmallButtonProps } from './buttons';

interface Props extends AlertProps {
  message?: Message;
  /** What to do about it. */
  action?: SmallButtonProps;
}

export function Callout({ message, action, children, ...alert }: Props) {
  return (
    <Alert color="blue" p="xs" role="note" styles={{ message: { fontSize: 13 } }} {...alert}>
      {message && <MessageView message={message} />}
      {children}
      {action && <JobButton variant="filled" mt="xs" display="block" {...action} />}
    </Alert>
  );
}

export function Warning(callout: Props) {
  return <Callout color="yellow" {...callout} />;
}

export function Warnings({ messages = [], ...callout }: Props & { messages?: Message[] }) {
  return messages.map((message) => <Warning key={textOf(message)} message={message} {...callout} />);
}

export function Failure(callout: Props) {
  return <Callout color="red" role="alert" {...callout} />;
}
