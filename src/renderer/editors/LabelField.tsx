import { Combobox, TextInput, useCombobox } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import type { LabelClass } from '../../main/api/contract';
import { classesFor, findClass } from './offered-classes';

/** The id of the field that the L key leads to. */
export const LABEL_FIELD = 'label-field';

interface Props {
  title: string;
  classes: LabelClass[];
  /** It keeps the focus after a choice. */
  stays?: boolean;
  id?: string;
  onChoose: (name: string) => void;
}

export function LabelField({ title, classes, stays, id, onChoose }: Props) {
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
          id={id}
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
