import { Autocomplete, Button, Group } from '@mantine/core';
import { useState, type SubmitEvent } from 'react';
import { findClass } from '../editors/find-class';
import { api } from '../engine/client';
import { useWorkbench } from '../workbench/workbench';

const MOST_OFFERED = 8;

/** Asks for a class's new name. That of another class merges the two. */
export function RenameForm({ from, onLeave }: { from: string; onLeave: () => void }) {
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
