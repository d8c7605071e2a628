import { Combobox, TextInput, useCombobox } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import type { LabelClass } from '../../main/api/contract';
import { findClass } from '../classes/find-class';
import { LABEL_FIELD } from '../explorer/shortcuts';
import { useWorkbench } from '../explorer/workbench';

const MOST_OFFERED = 8;

/** Classes that have what was typed, the closest first, and then the text itself as a new class. */
function classesFor(typed: string, classes: LabelClass[]): string[] {
  const text = typed.trim();
  const lower = text.toLowerCase();
  const meant = findClass(classes, text)?.name;
  const closeness = (name: string): number =>
    2 * Number(name === meant) + Number(name.toLowerCase().startsWith(lower));
  const known = classes
    .map(({ name }) => name)
    .filter((name) => name === meant || name.toLowerCase().includes(lower))
    .sort((a, b) => closeness(b) - closeness(a));
  return [...known.slice(0, MOST_OFFERED), ...(text && meant === undefined ? [text] : [])];
}

export function LabelField({
  onChoose,
  stays = false,
}: {
  onChoose: (name: string) => void;
  stays?: boolean;
}) {
  const { classes, task } = useWorkbench();
  const title = task.isSingle ? 'Label as' : task.hasBoxes ? 'Class of the box' : 'Tag as';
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
          id={LABEL_FIELD}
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
