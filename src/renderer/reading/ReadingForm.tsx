import { Box, Button, Group, Loader, NativeSelect, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { finish, OLD_ENCODINGS, type ReadingChoices, type TablePreview } from '../../main/api/contract';
import { Hint } from '../components/text';
import { api } from '../engine/client';
import { Choice } from '../fields/Choice';
import { lastPart } from '../format';
import { useWorkbench } from '../workbench/workbench';

const ENCODINGS = { 'utf-8': 'Unicode (UTF-8)', 'utf-16le': 'Unicode (UTF-16)', ...OLD_ENCODINGS };

export interface ReadingQuestion {
  file: string;
  choices: ReadingChoices;
  onChosen: (choices: ReadingChoices) => void;
}

export function isClear(table: TablePreview | null): boolean {
  return !table || (table.pathColumns.length > 0 && table.labelColumns.length > 0);
}

/** Lets the user say which columns to read and in which encoding, over the first rows as they then read. */
export function ReadingForm({ question, onClose }: { question: ReadingQuestion; onClose: () => void }) {
  const { file } = question;
  const { project } = useWorkbench().status;
  const [choices, setChoices] = useState(question.choices);
  const { data: table, isFetching } = useQuery({
    queryKey: ['table preview', file, choices],
    queryFn: ({ signal }) => finish(api.previewTable({ project, file, ...choices }, { signal })),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  if (table === undefined) return <Loader size="sm" role="progressbar" aria-label="Reading the file" />;

  const columnChoice = (field: 'pathColumn' | 'labelColumn', label: string, used: string[]) => (
    <NativeSelect
      label={label}
      data={[
        { value: '', label: !choices[field] && used.length > 0 ? `Found: ${used.join(', ')}` : 'Choose…' },
        ...(table?.columns ?? []),
      ]}
      value={choices[field] ?? ''}
      onChange={({ target }) => setChoices({ ...choices, [field]: target.value || undefined })}
    />
  );
  return (
    <Stack>
      <Hint>
        {isClear(table)
          ? `Say how to read ${lastPart(file)}.`
          : `The headings of ${lastPart(file)} do not say which columns to read.`}{' '}
        You see the result before anything is saved.
      </Hint>
      <SimpleGrid cols={3}>
        {table && columnChoice('pathColumn', 'Column of images', table.pathColumns)}
        {table && columnChoice('labelColumn', 'Column of labels', table.labelColumns)}
        <Choice
          label="Encoding"
          choices={{ '': 'Find it out', ...ENCODINGS }}
          value={choices.encoding ?? ''}
          // The headings may read otherwise, so the columns are chosen anew.
          onChange={(encoding) => setChoices({ encoding: encoding || undefined })}
        />
      </SimpleGrid>
      {table && <FirstRows table={table} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          disabled={isFetching || !isClear(table)}
          onClick={() => {
            onClose();
            question.onChosen(choices);
          }}
        >
          Read it so
        </Button>
      </Group>
    </Stack>
  );
}

function FirstRows({ table: { columns, rows, pathColumns, labelColumns } }: { table: TablePreview }) {
  const used = new Set([...pathColumns, ...labelColumns]);
  const cellsOf = (row: string[]) =>
    columns.map((column, at) => (
      <Text
        key={column}
        inherit
        truncate
        maw={240}
        p="xs"
        bg={used.has(column) ? 'var(--mantine-color-indigo-light)' : undefined}
      >
        {row[at] || '\u00a0'}
      </Text>
    ));
  return (
    <Box role="group" aria-label="The first rows" tabIndex={0} style={{ overflowX: 'auto' }}>
      <Table
        withTableBorder
        horizontalSpacing={0}
        verticalSpacing={0}
        data={{ head: cellsOf(columns), body: rows.map(cellsOf) }}
      />
    </Box>
  );
}
