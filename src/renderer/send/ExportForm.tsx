import { Checkbox, Group, Radio, SimpleGrid, Stack, TagsInput, TextInput } from '@mantine/core';
import { IconPackageExport } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import {
  DEFAULT_EXAMPLES,
  type Batch,
  type FormatsOnOffer,
  type Status,
  type VendorFormat,
} from '../../main/api/contract';
import { ClassesButton } from '../classes/ClassEditor';
import { Hint, SmallPrint } from '../components/text';
import { Warning } from '../components/Warning';
import { api, failureOf, queries, queryClient } from '../engine/client';
import { run } from '../engine/jobs';
import { NumberField } from '../fields/NumberField';
import { CONTROL } from '../messages/remedies';
import { PathButton } from '../picker/picker';
import { useWorkbench } from '../workbench/workbench';
import { PackageImages } from './PackageImages';

const FORMATS: Record<
  VendorFormat,
  { title: string; text: string; address?: { example: string; hint: string } }
> = {
  folder: {
    title: 'Folder',
    text: 'Images, and a page that labels them in any browser. A spreadsheet or another tool works too.',
  },
  'label-studio': {
    title: 'Label Studio',
    text: 'Images, tasks and a labeling configuration.',
    address: {
      example: 'https://…',
      hint: 'Leave it empty if Label Studio will read the folder from its own disk.',
    },
  },
  cvat: { title: 'CVAT', text: 'Images and a list of labels.' },
  'ground-truth': {
    title: 'Ground Truth',
    text: 'Images, a manifest and a category file, for Amazon SageMaker.',
    address: { example: 's3://bucket/folder', hint: 'You upload the package there yourself.' },
  },
};

function whyNoPrelabelsIn(
  offer: FormatsOnOffer['vendors'][number],
  { audit }: Batch,
  { labeled, metric, predictions }: Status,
): string | undefined {
  const none = 'The package has no pre-labels, since';
  if (audit) return `${none} an audit judges the model’s guesses.`;
  if (!predictions && !metric) return `${none} guessing these labels needs DINOv2’s features.`;
  if (!predictions && labeled === 0) return `${none} there are no labels to guess from yet.`;
  return offer.prelabels ? undefined : `${none} this format has no place for them.`;
}

export function ExportForm({ status, batch, onDone }: { status: Status; batch: Batch; onDone?: () => void }) {
  const { project, name, hasImages } = status;
  const { classes: offered } = useWorkbench();

  const [format, setFormat] = useState<VendorFormat>('folder');
  const [jobs, setJobs] = useState(1);
  const [examples, setExamples] = useState(DEFAULT_EXAMPLES);
  const [classes, setClasses] = useState<string[]>([]);
  const [typedAddress, setAddress] = useState('');
  const [wantsPrelabels, setWantsPrelabels] = useState(false);
  const contentsQuery = queries.packageContents.queryOptions({
    input: { project, batch: batch.id, examples },
  });
  const { data: contents, error } = useQuery({
    ...contentsQuery,
    enabled: !batch.stale,
    placeholderData: keepPreviousData,
  });
  const { text, address } = FORMATS[format];
  const { data: formats } = useQuery(queries.formatsOnOffer.queryOptions({ input: { project } }));
  const offer = formats?.vendors.find((vendor) => vendor.name === format);
  const whyNoPrelabels = offer && whyNoPrelabelsIn(offer, batch, status);
  const prelabels = wantsPrelabels && !whyNoPrelabels;

  async function exportTo(out: string): Promise<void> {
    const baseUrl = (address && typedAddress.trim()) || undefined;
    const request = { project, batch: batch.id, format, out, jobs, examples, classes, baseUrl, prelabels };
    const sent = await run('Exporting', async (call) => {
      const shown = await queryClient.ensureQueryData(contentsQuery);
      return api.export({ ...request, shown: shown.images.concat(shown.examples) }, call);
    });
    if (sent) onDone?.();
  }

  return (
    <Stack>
      {!batch.stale &&
        (error ? (
          <Warning message={failureOf(error)} />
        ) : (
          contents && <PackageImages {...{ batch, contents }} />
        ))}
      <Radio.Group label="Format" value={format} onChange={setFormat}>
        <Group gap="lg" mt={6}>
          {Object.entries(FORMATS).map(([value, { title }]) => (
            <Radio key={value} value={value} label={title} disabled={!hasImages && value !== 'folder'} />
          ))}
        </Group>
        <SmallPrint mt={6}>{text} Names tell no path, and the copies have no metadata.</SmallPrint>
      </Radio.Group>
      {offer?.caution && <Warning>{offer.caution}</Warning>}
      {address && (
        <TextInput
          ref={CONTROL.setAddress}
          label="Where it will be online"
          description={address.hint}
          placeholder={address.example}
          value={typedAddress}
          onChange={({ target }) => setAddress(target.value)}
        />
      )}
      <SimpleGrid cols={3}>
        <NumberField
          ref={CONTROL.splitBatch}
          label="Jobs"
          description="Each is a package of its own."
          min={1}
          max={batch.budget}
          value={jobs}
          onCommit={setJobs}
        />
        <NumberField
          label="Examples of each class"
          description="From your labeled images."
          disabled={!hasImages}
          min={0}
          value={examples}
          onCommit={setExamples}
        />
        <TagsInput
          ref={CONTROL.offerClasses}
          label="More classes"
          description={`Besides the project’s ${offered.length}.`}
          splitChars={[]}
          value={classes}
          onChange={setClasses}
        />
      </SimpleGrid>
      {whyNoPrelabels ? (
        wantsPrelabels ? (
          <Warning>{whyNoPrelabels}</Warning>
        ) : (
          <SmallPrint>{whyNoPrelabels}</SmallPrint>
        )
      ) : (
        <Checkbox
          label="Add the model’s guesses"
          description="Confirming is cheaper than choosing. Test and check images get none, nor do some others that hide them."
          checked={prelabels}
          onChange={({ target }) => setWantsPrelabels(target.checked)}
        />
      )}
      <Group gap="sm" wrap="nowrap">
        <ClassesButton />
        <SmallPrint>
          A class’s description goes into the instructions.
          {offered.length > 0 &&
            ` Described so far: ${offered.filter(({ description }) => description).length} of ${offered.length}.`}
        </SmallPrint>
      </Group>
      {/* In view, however many images there are above it. */}
      <Group
        justify="space-between"
        wrap="nowrap"
        pos="sticky"
        bottom={-16}
        py="sm"
        my={-12}
        bg="var(--mantine-color-body)"
        style={{ zIndex: 2, borderTop: '1px solid var(--line)' }}
      >
        <Hint>
          {batch.state === 'draft' &&
            'Exporting freezes the batch. Its images are then pending, and no later batch has them.'}
        </Hint>
        <PathButton
          variant="filled"
          size="sm"
          flex="none"
          icon={IconPackageExport}
          disabled={batch.stale || error !== null || contents?.images.length === 0}
          ask={{ kind: 'new', title: 'Export to a new folder', suggestedName: `${name} batch ${batch.id}` }}
          onPick={exportTo}
        >
          Export batch
        </PathButton>
      </Group>
    </Stack>
  );
}
