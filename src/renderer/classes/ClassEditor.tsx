import { Box, Group, Stack, Table, TextInput } from '@mantine/core';
import { IconSearch, IconTags } from '@tabler/icons-react';
import { useState, type SubmitEvent } from 'react';
import { SmallButton } from '../components/buttons';
import { Hint, SmallPrint } from '../components/text';
import { DialogButton } from '../dialogs/Dialog';
import { findClass } from '../editors/offered-classes';
import { number } from '../format';
import { JobBar } from '../shell/JobBar';
import { LastEdit } from '../workbench/undo';
import { useWorkbench } from '../workbench/workbench';
import { ClassRow } from './ClassRow';

const SEARCHED_ABOVE = 12;
const MOST_LISTED = 100;

export function ClassesButton() {
  const dialog = { title: 'Classes', size: 820, children: <ClassEditor /> };
  return (
    <DialogButton flex="none" icon={IconTags} dialog={dialog}>
      Edit the classes
    </DialogButton>
  );
}

function ClassEditor() {
  const { classes } = useWorkbench();
  const [sought, setSought] = useState('');
  const found = classes.filter(({ name, aliases }) =>
    [name, ...aliases].some((spelling) => spelling.toLowerCase().includes(sought.trim().toLowerCase())),
  );
  return (
    <Stack gap="sm">
      <Hint>
        {classes.length === 0
          ? 'There are no classes yet. Add those that you mean to label with, or that a vendor should choose from.'
          : 'Every package offers these classes, and its instructions have their descriptions. A digit gives its class in the viewer.'}
      </Hint>
      {(classes.length > SEARCHED_ABOVE || sought) && (
        <TextInput
          size="xs"
          aria-label="Find a class"
          placeholder="Find a class"
          leftSection={<IconSearch size={14} />}
          value={sought}
          onChange={({ target }) => setSought(target.value)}
        />
      )}
      {found.length > 0 && (
        <Box mah="calc(90dvh - 300px)" mih={90} style={{ overflowY: 'auto' }}>
          <Table layout="fixed" verticalSpacing={6} stickyHeader>
            <Table.Thead>
              <Table.Tr>
                <Table.Th w={56}>Digit</Table.Th>
                <Table.Th w={190}>Class</Table.Th>
                <Table.Th w={76} ta="right">
                  Labels
                </Table.Th>
                <Table.Th>Description</Table.Th>
                <Table.Td w={176} />
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {found.slice(0, MOST_LISTED).map((labelClass) => (
                <ClassRow key={labelClass.name} labelClass={labelClass} />
              ))}
            </Table.Tbody>
          </Table>
        </Box>
      )}
      {(found.length > MOST_LISTED || (sought && found.length === 0)) && (
        <SmallPrint role="status">
          {found.length === 0
            ? 'No class has that in its name.'
            : `These are the first ${MOST_LISTED} of ${number(found.length)}. Type a name to find another.`}
        </SmallPrint>
      )}
      <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xl">
        <NewClass />
        <LastEdit />
      </Group>
      <JobBar />
    </Stack>
  );
}

function NewClass() {
  const { classes, edits } = useWorkbench();
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const known = findClass(classes, name);

  function add(event: SubmitEvent): void {
    event.preventDefault();
    void edits.describeClass(name);
    setTyped('');
  }

  return (
    <Group component="form" gap="xs" align="flex-start" wrap="nowrap" flex="none" onSubmit={add}>
      <TextInput
        size="xs"
        w={190}
        aria-label="New class"
        placeholder="New class"
        description={known && `That is the class ${known.name}.`}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <SmallButton type="submit" disabled={!name || known !== undefined}>
        Add the class
      </SmallButton>
    </Group>
  );
}
