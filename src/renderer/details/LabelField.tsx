import { Combobox, TextInput, useCombobox } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import { findClass } from '../classes/find-class';
import { classesFor } from '../classes/offered-classes';
import { LABEL_FIELD } from '../explorer/shortcuts';
import { useWorkbench } from '../explorer/workbench';

export function LabelField({
  onChoose,
  stays = false,
  title: ownTitle,
}: {
  /** With one, it is not the field that the L key leads to. */
  title?: string;
  onChoose: (name: string) => void;
  stays?: boolean;
}) {
  const { classes, task } = useWorkbench();
  const title = ownTitle ?? (task.isSingle ? 'Label as' : task.hasBoxes ? 'Class of the box' : 'Tag as');
  const [typed, setTyped] = useState('');
  const combobox = useCombobox();
  const cameFrom = useRef<HTMLElement | null>(null);
  const offered = classesFor(typed, classes);
  const { selectFirstOption, resetSelectedOption } = combobox;
  useEffect(
    () => void (typed.trim() ? selectFirstOption() : resetSelectedOption()),
    [typed, selectFirstOption, resetSelectedOption],
  );

  function leave(): void {
    setTyped('');
    combobox.closeDropdown();
    if (!stays) cameFrom.current?.focus();
  }

  function submit(name: string): void {
    onChoose(name);
    leave();
  }

  return (
    <Combobox store={combobox} size="xs" shadow="md" onOptionSubmit={submit}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          id={ownTitle ? undefined : LABEL_FIELD}
          size="xs"
          role="combobox"
          aria-label={title}
          placeholder={`${title}…`}
          data-mantine-stop-propagation
          leftSection={<IconTag size={14} />}
          value={typed}
          onChange={({ target }) => {
            setTyped(target.value);
            combobox.openDropdown();
          }}
          onFocus={({ relatedTarget }) => (cameFrom.current = relatedTarget as HTMLElement | null)}
          onClick={() => combobox.openDropdown()}
          onBlur={() => combobox.closeDropdown()}
          onKeyDown={({ key }) => {
            if (key !== 'Escape') return;
            leave();
            cameFrom.current?.focus();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={offered.length === 0}>
        <Combobox.Options aria-label="Classes to give">
          {offered.map((name) => (
            <Combobox.Option key={name} value={name}>
              {findClass(classes, name) ? name : `New class: ${name}`}
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
