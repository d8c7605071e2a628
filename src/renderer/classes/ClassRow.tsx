import { Autocomplete, Button, Group, Kbd, Table } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconTrash } from '@tabler/icons-react';
import { useRef, useState, type SubmitEvent } from 'react';
import type { LabelClass } from '../../main/api/contract';
import { IconButton, SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { findClass } from '../editors/offered-classes';
import { api } from '../engine/client';
import { TextField } from '../fields/TextField';
import { list, number } from '../format';
import { useWorkbench } from '../workbench/workbench';

const MOST_OFFERED = 8;

export function ClassRow({ labelClass }: { labelClass: LabelClass }) {
  const { name, labels, digit, description, aliases } = labelClass;
  const { edits, preview } = useWorkbench();
  const [renaming, { toggle, close }] = useDisclosure();
  const opener = useRef<HTMLButtonElement>(null);
  function leave(): void {
    close();
    opener.current?.focus();
  }
  const remove = (): void =>
    preview.show({
      title: `Delete the class “${name}”`,
      text: 'Every label loses it, and no later package offers it. To keep its labels, merge it into another class instead. Your files are not touched.',
      action: 'Delete the class',
      start: (request, call) => api.deleteClass({ ...request, name }, call),
    });
  return (
    <Table.Tr>
      <Table.Td>{digit && <Kbd size="xs">{digit}</Kbd>}</Table.Td>
      <Table.Th scope="row" fw={500}>
        {name}
        {aliases.length > 0 && <SmallPrint>Also {list(aliases.map((alias) => `“${alias}”`))}</SmallPrint>}
      </Table.Th>
      <Table.Td ta="right">{number(labels)}</Table.Td>
      <Table.Td>
        {renaming ? (
          <RenameForm from={name} onLeave={leave} />
        ) : (
          <TextField
            size="xs"
            aria-label={`Description of ${name}`}
            placeholder="What belongs in it"
            title={description}
            value={description}
            onCommit={(text) => edits.describeClass(name, text)}
          />
        )}
      </Table.Td>
      <Table.Td>
        <Group gap={4} justify="flex-end" wrap="nowrap">
          <SmallButton
            ref={opener}
            size="compact-xs"
            aria-label={renaming ? `Keep the name ${name}` : `Rename or merge ${name}`}
            onClick={toggle}
          >
            {renaming ? 'Keep the name' : 'Rename or merge'}
          </SmallButton>
          <IconButton icon={IconTrash} size="sm" label={`Delete ${name}`} onClick={remove} />
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

/** Asks for a class's new name. That of another class merges the two. */
function RenameForm({ from, onLeave }: { from: string; onLeave: () => void }) {
  const { classes, preview } = useWorkbench();
  const [typed, setTyped] = useState('');
  const others = classes.filter(({ name }) => name !== from);
  const into = findClass(others, typed.trim());
  const to = into?.name ?? typed.trim();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    preview.show({
      title: into ? `Merge “${from}” into “${to}”` : `Rename “${from}” to “${to}”`,
      text: `In a file of labels, “${from}” will mean “${to}” from now on. Your files are not touched.`,
      action: into ? 'Merge' : 'Rename',
      start: (request, call) => api.renameClass({ ...request, from, to }, call),
      onSaved: onLeave,
    });
  }

  return (
    <Group component="form" gap={6} wrap="nowrap" onSubmit={submit}>
      <Autocomplete
        size="xs"
        flex={1}
        aria-label={`New name for ${from}`}
        placeholder="A new name, or another class"
        autoFocus
        data-mantine-stop-propagation
        data={others.map(({ name }) => name)}
        limit={MOST_OFFERED}
        openOnFocus={false}
        comboboxProps={{ shadow: 'md' }}
        value={typed}
        onChange={setTyped}
        onKeyDown={({ key }) => key === 'Escape' && onLeave()}
      />
      <Button type="submit" size="xs" flex="none" disabled={!to || to === from}>
        Preview
      </Button>
    </Group>
  );
}
