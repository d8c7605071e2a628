import { Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { type Attribute, plainName } from '../../main/api/contract';
import { Choice, choicesOf } from '../fields/Choice';
import { NumberField } from '../fields/NumberField';
import { useWorkbench } from '../workbench/workbench';
import type { DraftControls } from './use-draft';

/** So that no camera or site takes the whole order. The last row is for one more cap. */
export function CapsControl({ controls: { request, change } }: { controls: DraftControls }) {
  const { attributes } = useWorkbench().items;
  const [chosen, setChosen] = useState<string>();
  const { caps = [], folderCap } = request;
  const isCapped = ({ name }: Attribute): boolean =>
    caps.some(({ column }) => plainName(column) === plainName(name));
  const free = attributes.filter((attribute) => !isCapped(attribute));
  const next = free.find(({ name }) => name === chosen) ?? free.at(0);
  return (
    <Stack gap="xs">
      {folderCap && (
        <NumberField
          label="Most from one folder"
          min={1}
          value={folderCap.most}
          onCommit={(most) => change({ folderCap: { ...folderCap, most } })}
          onClear={() => change({ folderCap: null })}
        />
      )}
      {caps.map(({ column, most }, place) => (
        <NumberField
          key={column}
          label={`Most for each ${column}`}
          min={1}
          value={most}
          onCommit={(value) => change({ caps: caps.with(place, { column, most: value }) })}
          onClear={() => change({ caps: caps.toSpliced(place, 1) })}
        />
      ))}
      {next && (
        <Group gap="sm" grow align="flex-start" wrap="nowrap">
          <Choice
            label={caps.length > 0 ? 'Also cap by' : 'Cap by'}
            choices={choicesOf(free)}
            value={next.name}
            onChange={setChosen}
          />
          <NumberField
            label="Most for each"
            placeholder="No limit"
            min={1}
            value={undefined}
            onCommit={(most) => change({ caps: [...caps, { column: next.name, most }] })}
          />
        </Group>
      )}
    </Stack>
  );
}
