import { Alert, type AlertProps } from '@mantine/core';
import { inWindowWords } from '../engine/window-words';
import { SmallButton, type SmallButtonProps } from './buttons';

interface Props extends AlertProps {
  /** What to do about it. */
  action?: SmallButtonProps;
}

export function Callout({ action, children, ...alert }: Props) {
  return (
    <Alert color="blue" p="xs" role="note" styles={{ message: { fontSize: 13 } }} {...alert}>
      {typeof children === 'string' ? inWindowWords(children) : children}
      {action && <SmallButton variant="filled" mt="xs" display="block" {...action} />}
    </Alert>
  );
}

export function Warning(callout: Props) {
  return <Callout color="yellow" {...callout} />;
}

export function Failure(callout: Props) {
  return <Callout color="red" role="alert" {...callout} />;
}
