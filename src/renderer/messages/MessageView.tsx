import { createContext, use } from 'react';
import { flushSync } from 'react-dom';
import { remedyOf, textOf, type Message } from '../../main/api/contract';
import { JobButton } from '../engine/JobButton';
import { usePlace } from '../use-place';
import { BUTTONS } from './buttons';
import { follow, useIsProvided } from './remedies';

/** Closes the dialog around a message, which would hide the step that its remedy goes to. */
export const CloseDialogContext = createContext<(() => void) | null>(null);

/** A message of the engine's, with a button for its remedy if that would do anything. */
export function MessageView({ message }: { message: Message }) {
  const remedy = remedyOf(message);
  // The window offers no option that does not apply, so it has none to leave out.
  const button = typeof remedy === 'string' ? BUTTONS[remedy] : null;
  const [isProvided, { project, step = 'pool' }] = [useIsProvided(button), usePlace()];
  const closeDialog = use(CloseDialogContext);
  if (!button || !(isProvided || (project && button.step && button.step !== step))) return textOf(message);
  return (
    <>
      {textOf(message)}
      <JobButton
        mt="xs"
        display="block"
        onClick={() => {
          // At once, or the closing dialog would take the focus back from the control.
          if (button.step && closeDialog) flushSync(closeDialog);
          follow(button);
        }}
      >
        {button.title}
      </JobButton>
    </>
  );
}
