import { Popover, Slider, Stack, Text } from '@mantine/core';
import { IconBrightness } from '@tabler/icons-react';
import type { CSSProperties } from 'react';
import { IconButton, SmallButton } from '../components/buttons';

/** Factors. They change what the screen shows, and no file. */
export const PLAIN_LOOK = { brightness: 1, contrast: 1 };
export type Look = typeof PLAIN_LOOK;

/** For an element around the pictures. */
export function styleOf({ brightness, contrast }: Look): CSSProperties {
  return brightness === 1 && contrast === 1
    ? {}
    : ({ '--look': `brightness(${brightness}) contrast(${contrast})` } as CSSProperties);
}

const TITLES = { brightness: 'Brightness', contrast: 'Contrast' };

export function LookControls({ look, onChange }: { look: Look; onChange: (look: Look) => void }) {
  const isPlain = look.brightness === 1 && look.contrast === 1;
  return (
    <Popover width={240} trapFocus returnFocus>
      <Popover.Target>
        <IconButton
          icon={IconBrightness}
          variant={isPlain ? 'subtle' : 'light'}
          color="gray"
          label="Brightness and contrast"
          data-part
        />
      </Popover.Target>
      <Popover.Dropdown aria-label="Brightness and contrast" onKeyDown={(event) => event.stopPropagation()}>
        <Stack gap="xs">
          {(['brightness', 'contrast'] as const).map((name) => (
            <div key={name}>
              <Text size="xs">{TITLES[name]}</Text>
              <Slider
                thumbLabel={TITLES[name]}
                data-mantine-stop-propagation
                min={-2}
                max={2}
                step={0.1}
                label={null}
                value={Math.log2(look[name])}
                onChange={(stops) => onChange({ ...look, [name]: 2 ** stops })}
              />
            </div>
          ))}
          <SmallButton data-mantine-stop-propagation onClick={() => onChange(PLAIN_LOOK)}>
            As they are
          </SmallButton>
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
