import { Button, Chip, Group } from '@mantine/core';
import { useMemo } from 'react';
import type { Explorer } from '../explorer/use-explorer';
import { useWorkbench } from '../explorer/workbench';
import { LabelField } from './LabelField';

/** Labels the selected images, as far as that can be done without the viewer. */
export function SelectionLabels({ explorer }: { explorer: Explorer }) {
  const { task, items, edits } = useWorkbench();
  const ids = useMemo(() => [...explorer.selection.ids], [explorer.selection.ids]);
  const tags = useMemo(() => [...new Set(ids.flatMap((id) => items.classesOf(id)))], [ids, items]);

  if (task.isSingle) {
    const give = (name: string): void => {
      explorer.label(name);
      explorer.moveOn();
    };
    return <LabelField onChoose={give} />;
  }

  const nothing = tags.length === 0 && (
    <Button variant="default" size="xs" onClick={() => edits.annotate(ids, { tags: [], objects: [] })}>
      Nothing here
    </Button>
  );
  if (task.hasBoxes) {
    return (
      <Group gap={6} grow>
        <Button
          variant="default"
          size="xs"

          onClick={() => explorer.setViewer('viewing')}
        >
          Draw boxes
        </Button>
        {nothing}
      </Group>
    );
  }

  return (
    <>
      <LabelField onChoose={(name) => edits.tag(ids, name, true)} />
      <Group role="group" aria-label="Tags" gap={4}>
        {tags.map((tag) => {
          const isOnAll = ids.every((id) => items.classesOf(id).includes(tag));
          return (
            <Chip key={tag} size="xs" checked={isOnAll} onChange={() => edits.tag(ids, tag, !isOnAll)}>
              {tag}
            </Chip>
          );
        })}
        {nothing}
      </Group>
    </>
  );
}
