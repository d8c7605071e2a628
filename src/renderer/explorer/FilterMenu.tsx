import { Box, Group, Popover, Select, Stack } from '@mantine/core';
import { IconFilter } from '@tabler/icons-react';
import { useCallback, useMemo } from 'react';
import { NOTHING_HERE } from '../../main/api/contract';
import { ConditionEditor } from '../attributes/ConditionEditor';
import { SmallButton } from '../components/buttons';
import { Choice, choicesOf } from '../fields/Choice';
import { NumberField } from '../fields/NumberField';
import { allFolders, applyFilter, SCOPES, type Filter } from '../items/filter';
import { useWorkbench } from '../workbench/workbench';
import type { Explorer } from './use-explorer';

const NONE: string[] = [];

export function FilterMenu({ explorer }: { explorer: Explorer }) {
  return (
    <Popover position="bottom-end" trapFocus returnFocus>
      <Popover.Target>
        <SmallButton icon={IconFilter}>Filter</SmallButton>
      </Popover.Target>
      <Popover.Dropdown>
        <Group align="flex-start" wrap="nowrap">
          <Box w={250}>
            <Fields explorer={explorer} />
          </Box>
          <Conditions explorer={explorer} />
        </Group>
      </Popover.Dropdown>
    </Popover>
  );
}

function Conditions({ explorer: { lens, filter, budget, look } }: { explorer: Explorer }) {
  const { items } = useWorkbench();
  const filterBy = (where: string[]): Filter => ({
    ...lens.filter,
    where: where.length > 0 ? where : undefined,
  });
  const passing = useCallback(
    (where: string[]) => applyFilter(items.catalogue.ids, items, { ...filter, where }, budget),
    [items, filter, budget],
  );
  if (items.attributes.length === 0) return null;
  return (
    <Box w={260}>
      <ConditionEditor
        where={filter.where ?? NONE}
        passing={passing}
        onChange={(where) => look({ ...lens, filter: filterBy(where) })}
      />
    </Box>
  );
}

function Fields({ explorer: { lens, look } }: { explorer: Explorer }) {
  const { status, items } = useWorkbench();
  const { filter } = lens;
  const change = (changes: Partial<Filter>): void => look({ ...lens, filter: { ...filter, ...changes } });
  const folders = useMemo(() => allFolders(items), [items]);
  const classes = [...Object.keys(status.classes), ...(items.hasEmptyLabel() ? [NOTHING_HERE] : [])];
  const findings = items.survey?.findings ?? [];

  const oneOf = (part: 'folder' | 'class' | 'predicted', label: string, names: string[]) => (
    <Select
      size="xs"
      searchable
      clearable
      limit={200}
      label={label}
      placeholder="Any"
      nothingFoundMessage="There is none of that name"
      comboboxProps={{ withinPortal: false, keepMounted: false }}
      disabled={names.length === 0}
      data={names}
      value={filter[part] ?? null}
      onChange={(name) => change({ [part]: name ?? undefined })}
    />
  );

  return (
    <Stack gap="xs">
      <Choice
        size="xs"
        label="Show"
        choices={SCOPES}
        value={filter.scope}
        onChange={(scope) => change({ scope })}
      />
      {oneOf('folder', 'Folder', folders)}
      {oneOf('class', 'Class, labeled or likely', classes)}
      {status.predictions && (
        <>
          {oneOf('predicted', 'Your model says', [...(items.predictions?.classes.keys() ?? [])])}
          <NumberField
            size="xs"
            label="Your model’s doubt is at least"
            placeholder="Any"
            rightSection="%"
            min={0}
            max={100}
            value={filter.leastDoubt && Math.round(100 * filter.leastDoubt)}
            onCommit={(doubt) => change({ leastDoubt: doubt / 100 })}
            onClear={() => change({ leastDoubt: undefined })}
          />
        </>
      )}
      <Choice<string>
        size="xs"
        label="Flag"
        disabled={findings.length === 0}
        choices={{ any: 'Any', none: 'No fault', ...choicesOf(findings) }}
        value={filter.flag ?? 'any'}
        onChange={(flag) => change({ flag: flag === 'any' ? undefined : (flag as Filter['flag']) })}
      />
      <NumberField
        size="xs"
        label="Rank up to"
        placeholder="Any"
        disabled={items.picks.length === 0}
        min={1}
        value={filter.rankUpTo}
        onCommit={(rankUpTo) => change({ rankUpTo })}
        onClear={() => change({ rankUpTo: undefined })}
      />
    </Stack>
  );
}
