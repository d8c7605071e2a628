import { MultiSelect, TagsInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { queries } from '../engine/client';
import { CONTROL } from '../messages/remedies';
import { useWorkbench } from '../workbench/workbench';

interface Props {
  wanted: string[] | undefined;
  onChange: (wanted: string[] | undefined) => void;
}

/** Labeled classes, and where search is set up, any words. */
export function WantField({ wanted, onChange }: Props) {
  const { status } = useWorkbench();
  const classes = Object.keys(status.classes);
  const { data: model } = useQuery(queries.searchModel.queryOptions());
  const field = {
    ref: CONTROL.wantClasses,
    label: 'Find more of',
    description: wanted && 'The whole batch goes to varied images that look like these.',
    limit: 100,
    data: classes,
    value: wanted ?? [],
    onChange: (names: string[]) => onChange(names.length > 0 ? names : undefined),
  };
  if (model?.installed && status.hasImages)
    return (
      <TagsInput
        {...field}
        placeholder={wanted ? undefined : 'A class, or words for one'}
        splitChars={[]}
        acceptValueOnBlur={false}
      />
    );
  return (
    <MultiSelect
      {...field}
      placeholder={wanted ? undefined : classes.length > 0 ? 'Any class' : 'Label one example first'}
      searchable
      nothingFoundMessage="No labeled class has that name"
      disabled={classes.length === 0 && !wanted}
    />
  );
}
