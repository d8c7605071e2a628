import { SmallButton, type SmallButtonProps } from '../components/buttons';
import { useBusy } from './jobs';

/** For an action that has to wait until the running job has ended. */
export function JobButton({ disabled, ...button }: SmallButtonProps) {
  return <SmallButton disabled={useBusy() || disabled} {...button} />;
}
