import { Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { DINOV2, DINOV2_BASE, type Quality, type Status } from '../../main/api/contract';
import { Panel } from '../components/Card';
import { Callout } from '../components/Warning';
import { JobButton } from '../engine/JobButton';
import { capitalised } from '../format';
import { pick } from '../picker/picker';
import { useAdd } from './adding';

const QUALITY_TITLES: Record<Quality, string> = {
  balanced: 'DINOv2, for photographs',
  fast: 'DINOv2, fast: in two thirds of the time',
  best: 'DINOv2, best: sees finer detail',
};

export function FeaturesPanel({ status: { features, featureAdvice, poolFolders } }: { status: Status }) {
  const add = useAdd();
  const hasNoFolder = poolFolders.length === 0;
  const chooseFile = (file: string): void => add({ features: file });
  const menu = (
    <Menu position="bottom-end">
      <Menu.Target>
        <JobButton aria-label="Change the features" rightSection={<IconChevronDown size={14} />}>
          Change
        </JobButton>
      </Menu.Target>
      <Menu.Dropdown>
        {(['balanced', 'fast', 'best'] as const).map((quality) => (
          <Menu.Item
            key={quality}
            disabled={hasNoFolder}
            onClick={() => add({ features: DINOV2.name, quality })}
          >
            {QUALITY_TITLES[quality]}
          </Menu.Item>
        ))}
        <Menu.Item disabled={hasNoFolder} onClick={() => add({ features: DINOV2_BASE.name })}>
          DINOv2-base: a larger model, for a GPU
        </Menu.Item>
        <Menu.Item disabled={hasNoFolder} onClick={() => add({ features: 'builtin' })}>
          Built in: quick, and needs no model
        </Menu.Item>
        <Menu.Item
          onClick={() =>
            pick({ kind: 'features', title: 'Choose an ONNX model or a file of features' }, chooseFile)
          }
        >
          Your own model or features…
        </Menu.Item>
        <Menu.Item
          onClick={() => pick({ kind: 'folder', title: 'Choose a folder of feature files' }, chooseFile)}
        >
          A folder of features from a cluster…
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
  const text = features ? capitalised(features) : 'Photographs will be described by DINOv2.';

  return (
    <Panel title="Features" aside={menu} text={text}>
      {featureAdvice && <Callout message={featureAdvice} />}
    </Panel>
  );
}
