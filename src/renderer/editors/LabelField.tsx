import { Combobox, Kbd, TextInput, useCombobox } from '@mantine/core';
import { IconTag } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import type { LabelClass } from '../../main/api/contract';
import { classesFor, findClass } from './offered-classes';

/** The id of the field that the L key leads to. */
export const LABEL_FIELD = 'label-field';

export function focusLabelField(): void {
  document.getElementById(LABEL_FIELD)?.focus();
}

interface Props {
  title: string;
  classes: LabelClass[];
  /** It keeps the focus after a choice. */
  stays?: boolean;
  /** A name that no class has makes a new one. */
  mayAdd?: boolean;
  id?: string;
  onChoose: (name: string) => void;
}

export function LabelField({ title, classes, stays, mayAdd = true, id, onChoose }: Props) {
  const [typed, setTyped] = useState('');
  const combobox = useCombobox();
  const field = useRef<HTMLInputElement>(null);
  const cameFrom = useRef<HTMLElement | null>(null);
  const offered = classesFor(typed, classes, mayAdd);
  /** Tab takes it. */
  const completion = typed.trim() ? offered.find((name) => findClass(classes, name)) : undefined;
  const { selectFirstOption, resetSelectedOption } = combobox;
  useEffect(
    () => void (typed.trim() ? selectFirstOption() : resetSelectedOption()),
    [typed, selectFirstOption, resetSelectedOption],
  );

  function goBack(): void {
    const to = cameFrom.current?.isConnected
      ? cameFrom.current
      : field.current?.parentElement?.closest<HTMLElement>('[tabindex]');
    to?.focus();
  }

  function leave(): void {
    setTyped('');
    combobox.closeDropdown();
    if (!stays) goBack();
  }

  function submit(name: string): void {
    onChoose(name);
    leave();
  }

  return (
    <Combobox store={combobox} size="xs" shadow="md" onOptionSubmit={submit}>
      <Combobox.Target withExpandedAttribute>
        <TextInput
          ref={field}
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
          onKeyDown={(event) => {
            if (event.key === 'Tab' && !event.shiftKey && completion !== undefined) {
              event.preventDefault();
              event.stopPropagation();
              submit(completion);
            }
            if (event.key !== 'Escape') return;
            leave();
            goBack();
          }}
        />
      </Combobox.Target>
      <Combobox.Dropdown hidden={offered.length === 0}>
        <Combobox.Options aria-label="Classes to give">
          {offered.map((name) => (
            <Combobox.Option key={name} value={name}>
              {findClass(classes, name) ? name : `New class: ${name}`}
              {name === completion && name !== offered[0] && (
                <Kbd size="xs" ml={6} aria-hidden>
                  Tab
                </Kbd>
              )}
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
