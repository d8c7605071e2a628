import { Kbd, Table } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useRef } from 'react';
import type { LabelClass } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { TextField } from '../fields/TextField';
import { list, number } from '../format';
import { useWorkbench } from '../workbench/workbench';
import { RenameForm } from './RenameForm';

export function ClassRow({ labelClass }: { labelClass: LabelClass }) {
  const { name, labels, digit, description, aliases } = labelClass;
  const { edits } = useWorkbench();
  const [renaming, { toggle, close }] = useDisclosure();
  const opener = useRef<HTMLButtonElement>(null);
  function leave(): void {
    close();
    opener.current?.focus();
  }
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
      <Table.Td ta="right">
        <SmallButton
          ref={opener}
          size="compact-xs"
          aria-label={renaming ? `Keep the name ${name}` : `Rename or merge ${name}`}
          onClick={toggle}
        >
          {renaming ? 'Keep the name' : 'Rename or merge'}
        </SmallButton>
      </Table.Td>
    </Table.Tr>
  );
}
