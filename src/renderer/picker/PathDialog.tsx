import { Button, Group, Modal, NavLink, Paper, ScrollArea, Stack, TextInput } from '@mantine/core';
import { IconArrowUp, IconFolder, IconLayoutGrid, IconTable } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type SubmitEvent } from 'react';
import { extensionsFor, type FolderContents, type PickRequest } from '../../main/api/contract';
import { IconButton } from '../components/buttons';
import { Hint } from '../components/text';
import { api, describeFailure, queries } from '../engine/client';

interface Props {
  request: PickRequest;
  /** By default the user's own. */
  folder: string | undefined;
  onFolderChange: (folder: string) => void;
  onDone: (path: string | null) => void;
}

type Entry = FolderContents['entries'][number];

const ICONS = { folder: IconFolder, project: IconLayoutGrid, file: IconTable };
const MOST_LISTED = 500;

export function PathDialog({
  request: { kind, title, suggestedName, isProject },
  folder,
  onFolderChange,
  onDone,
}: Props) {
  const { data: listing, error } = useQuery(queries.listFolder.queryOptions({ input: { folder } }));
  const [typed, setTyped] = useState<string>();
  const [name, setName] = useState(suggestedName ?? '');
  const [problem, setProblem] = useState<string>();
  const path = typed ?? listing?.folder ?? folder ?? '';
  const extensions = extensionsFor(kind);
  const entries =
    listing?.entries.filter(
      (entry) =>
        entry.kind !== 'file' ||
        extensions.some((extension) => entry.name.toLowerCase().endsWith(`.${extension}`)),
    ) ?? [];

  function enter(target: string): void {
    setTyped(undefined);
    onFolderChange(target);
  }

  function open(entry: Entry): void {
    if (entry.kind === 'file' || (entry.kind === 'project' && kind === 'project')) onDone(entry.path);
    else enter(entry.path);
  }

  function choose(event: SubmitEvent): void {
    event.preventDefault();
    api
      .checkPath({ path, name: kind === 'new' ? name.trim() : undefined, isProject })
      .then(onDone, (failure: unknown) => setProblem(describeFailure(failure)));
  }

  return (
    <Modal opened title={title} size="lg" onClose={() => onDone(null)}>
      <Stack component="form" gap="sm" onSubmit={choose} onChange={() => setProblem(undefined)}>
        <Group gap="xs" wrap="nowrap">
          <IconButton
            icon={IconArrowUp}
            variant="default"
            size={36}
            label="Up one folder"
            disabled={!listing?.parent}
            onClick={() => enter(listing?.parent ?? path)}
          />
          <TextInput
            flex={1}
            aria-label="Path"
            data-autofocus
            value={path}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button variant="default" disabled={typed === undefined} onClick={() => enter(path)}>
            Go
          </Button>
        </Group>
        <Paper withBorder>
          <ScrollArea h={280} p={4}>
            {entries.slice(0, MOST_LISTED).map((entry) => {
              const Symbol = ICONS[entry.kind];
              return (
                <NavLink
                  key={entry.path}
                  component="button"
                  type="button"
                  py={4}
                  label={entry.name}
                  leftSection={<Symbol size={17} stroke={1.5} />}
                  onClick={() => open(entry)}
                />
              );
            })}
            <Hint p="xs">
              {error && describeFailure(error)}
              {listing && entries.length === 0 && 'No folders in here. Images are not listed.'}
              {entries.length > MOST_LISTED &&
                `Only the first ${MOST_LISTED} are listed. Type the path of another.`}
            </Hint>
          </ScrollArea>
        </Paper>
        {kind === 'new' && (
          <TextInput
            label="Name"
            error={problem}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={() => onDone(null)}>
            Cancel
          </Button>
          <Button type="submit" disabled={!path || (kind === 'new' && !name.trim())}>
            {kind === 'new' ? 'Create' : 'Choose'}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
