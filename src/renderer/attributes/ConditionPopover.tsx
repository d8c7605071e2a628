import { Button, Popover, Stack } from '@mantine/core';
import { useState } from 'react';
import { SmallButton, type SmallButtonProps } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { useWorkbench } from '../workbench/workbench';
import { ConditionEditor } from './ConditionEditor';

interface Props extends Omit<SmallButtonProps, 'onSubmit'> {
  /** What it opens with. */
  where: string[];
  passing: (where: string[]) => Int32Array;
  /** It gives one condition, and each choice takes the place of the last. */
  isOne?: boolean;
  /** What to say of the conditions, and on the button that takes them if they will do. */
  describe: (where: string[]) => { text: string; action: string; isReady: boolean };
  onSubmit: (where: string[]) => void;
}

/** A button that opens a `ConditionEditor`, whose conditions take effect together. */
export function ConditionPopover({ where, passing, isOne, describe, onSubmit, ...button }: Props) {
  const { attributes } = useWorkbench().items;
  const [edited, setEdited] = useState<string[]>();
  const words = edited && describe(edited);
  function submit(): void {
    setEdited(undefined);
    if (edited) onSubmit(edited);
  }
  return (
    <Popover
      opened={edited !== undefined}
      onDismiss={() => setEdited(undefined)}
      width={290}
      position="right"
      trapFocus
      returnFocus
    >
      <Popover.Target>
        <SmallButton
          {...button}
          disabled={button.disabled || attributes.length === 0}
          onClick={() => setEdited(edited ? undefined : where)}
        />
      </Popover.Target>
      <Popover.Dropdown>
        {words && (
          <Stack gap="xs">
            <ConditionEditor
              where={edited}
              passing={passing}
              onChange={(changed) => setEdited(changed.filter((each) => !isOne || !edited.includes(each)))}
            />
            <SmallPrint>{words.text}</SmallPrint>
            {/* A stretch of numbers or times is two conditions at once. */}
            {isOne &&
              edited.length > 1 &&
              edited.map((limit) => (
                <SmallButton key={limit} onClick={() => setEdited([limit])}>
                  {limit}
                </SmallButton>
              ))}
            <Button size="xs" disabled={!words.isReady} onClick={submit}>
              {words.action}
            </Button>
          </Stack>
        )}
      </Popover.Dropdown>
    </Popover>
  );
}
