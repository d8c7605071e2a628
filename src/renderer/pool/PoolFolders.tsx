import { Group, Menu, Stack, Text } from '@mantine/core';
import { IconDots, IconPlus, IconRefresh } from '@tabler/icons-react';
import { PLACES, remedyOf, type Status } from '../../main/api/contract';
import { IconButton } from '../components/buttons';
import { SmallPrint } from '../components/text';
import { api } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { run, useBusy } from '../engine/jobs';
import { NumberField } from '../fields/NumberField';
import { images, lastPart } from '../format';
import { CONTROL, useRemedy } from '../messages/remedies';
import { PathButton, pick } from '../picker/picker';
import { useWorkbench } from '../workbench/workbench';
import { useAdd } from './adding';

/** The pool's folders, and what can be done with each. */
export function PoolFolders({ status: { poolFolders, unread, framesEvery, skipped } }: { status: Status }) {
  const add = useAdd();
  const busy = useBusy();
  const { attributes } = useWorkbench().items;

  async function getFfmpeg(): Promise<void> {
    if (await run('Setting up ffmpeg', (call) => api.setUpFfmpeg(undefined, call))) add({});
  }

  const relocate = (folder: string): void =>
    pick(
      { kind: 'folder', title: `Choose the folder that takes the place of ${lastPart(folder)}` },
      (moved) => add({ addPool: [moved], removePool: [folder] }),
    );
  const away = poolFolders.find(({ isAway }) => isAway);
  useRemedy('setUpFfmpeg', getFfmpeg);
  useRemedy('relocateFolder', () => {
    if (away) relocate(away.folder);
    else
      pick({ kind: 'folder', title: 'Choose the new place of the labeled images' }, (labels) =>
        add({ labels }),
      );
  });

  return (
    <>
      {poolFolders.map(({ folder, items, isAway }) => (
        <Group key={folder} role="group" aria-label={folder} gap="xs" wrap="nowrap" align="flex-start">
          <Stack gap={0} flex={1}>
            <Text size="sm">{folder}</Text>
            <SmallPrint>
              {images(items)}
              {isAway && ' · not connected'}
            </SmallPrint>
          </Stack>
          <Menu position="bottom-end">
            <Menu.Target>
              <IconButton icon={IconDots} size="sm" label={`Change ${folder}`} tip="Change" disabled={busy} />
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => relocate(folder)}>Relocate or replace…</Menu.Item>
              <Menu.Item disabled={poolFolders.length === 1} onClick={() => add({ removePool: [folder] })}>
                Remove from the pool, and keep its labels
              </Menu.Item>
            </Menu.Dropdown>
          </Menu>
        </Group>
      ))}
      <Group gap="xs">
        <PathButton
          ref={CONTROL.addPoolFolder}
          icon={IconPlus}
          ask={{ kind: 'folder', title: 'Choose another folder for the pool' }}
          onPick={(folder) => add({ addPool: [folder] })}
        >
          Add a folder
        </PathButton>
        <JobButton icon={IconRefresh} onClick={() => add({})}>
          {unread > 0 ? 'Go on reading' : 'Scan again'}
        </JobButton>
        {skipped.some(({ reason }) => remedyOf(reason) === 'setUpFfmpeg') && (
          <JobButton onClick={() => void getFfmpeg()}>Download ffmpeg, to read the videos</JobButton>
        )}
      </Group>
      {attributes.some(({ name }) => name === PLACES.clip) && (
        <NumberField
          size="xs"
          label="Seconds between a video’s frames"
          disabled={busy}
          min={0.01}
          max={3600}
          decimals={3}
          value={framesEvery}
          onCommit={(seconds) => add({ framesEvery: seconds })}
        />
      )}
    </>
  );
}
