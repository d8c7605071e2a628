// For an editor whose label is made in several steps.
import { Button, Group, Kbd } from '@mantine/core';
import type { HotkeyItem } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { classesOf } from '../../main/api/contract';
import { onFirstClick, SmallButton } from '../components/buttons';
import type { EditorProps } from './task-page';

/** On any control that is not marked `data-part` of the label, Enter is that control's. */
export function doneKey(onDone: () => void): HotkeyItem {
  function finish(event: KeyboardEvent): void {
    if ((event.target as Element).matches(':is(button, a):not([data-part])')) return;
    event.preventDefault();
    // A key that is held would say so of images that nobody has seen.
    if (!event.repeat) onDone();
  }
  return ['Enter', finish, { preventDefault: false }];
}

interface Props extends Pick<
  EditorProps,
  'image' | 'assistant' | 'working' | 'predicted' | 'onStep' | 'onDiscard' | 'onDone'
> {
  /** What the label holds, such as "2 tags". */
  holds: string;
  /** The editor's own buttons. */
  tools?: ReactNode;
}

export function FinishButtons(props: Props) {
  const { image, assistant, working, predicted, holds, tools, onStep, onDiscard, onDone } = props;
  const hasGuess = predicted !== null && classesOf(predicted).length > 0;
  async function startFromGuess(): Promise<void> {
    const label = hasGuess ? predicted : image && (await assistant?.guess?.(image.id));
    if (label) onStep({ kind: 'start', label, isGuess: true });
  }
  const isEmpty = classesOf(working.label).length === 0;
  return (
    <>
      <Group gap={6}>
        {tools}
        {isEmpty && (hasGuess || assistant?.guess) && (
          <SmallButton data-part onClick={() => void startFromGuess()}>
            Start from the model’s
          </SmallButton>
        )}
        {onDiscard && <SmallButton onClick={onDiscard}>Discard the changes</SmallButton>}
      </Group>
      <Button
        aria-keyshortcuts="Enter"
        rightSection={<Kbd size="xs">Enter</Kbd>}
        onClick={onFirstClick(onDone)}
      >
        {isEmpty ? 'Nothing here' : `Done, with ${holds}`}
      </Button>
    </>
  );
}
