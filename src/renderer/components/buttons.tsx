import {
  ActionIcon,
  Anchor,
  Button,
  Tooltip,
  type ActionIconProps,
  type AnchorProps,
  type ButtonProps,
  type TooltipProps,
} from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ComponentProps, MouseEvent } from 'react';

type AsButton<Props> = Props & Omit<ComponentProps<'button'>, keyof Props>;

export type SmallButtonProps = AsButton<ButtonProps> & { icon?: Icon };

/** For any action but a screen's main one. */
export function SmallButton({ icon: Symbol, ...button }: SmallButtonProps) {
  return <Button variant="default" size="xs" leftSection={Symbol && <Symbol size="1.2em" />} {...button} />;
}

interface IconButtonProps extends AsButton<ActionIconProps> {
  label: string;
  icon: Icon;
  /** By default the label. */
  tip?: string;
  tipPosition?: TooltipProps['position'];
}

export function IconButton({ label, icon: Symbol, tip = label, tipPosition, ...button }: IconButtonProps) {
  const look = button.variant
    ? {}
    : { variant: 'subtle', color: 'gray', bg: button.disabled ? 'transparent' : undefined };
  return (
    <Tooltip label={tip} position={tipPosition} events={{ hover: true, focus: true, touch: false }}>
      <ActionIcon aria-label={label} {...look} {...button}>
        <Symbol size="62%" />
      </ActionIcon>
    </Tooltip>
  );
}

/** An action in running text. */
export function LinkButton(link: AsButton<AnchorProps>) {
  return <Anchor component="button" inherit={!link.size} ta="left" c="var(--accent)" {...link} />;
}

/** For a button after whose click another image is in its place. The second click of a double one would act on that. */
export function onFirstClick(action: () => void): (event: MouseEvent) => void {
  return ({ detail }) => void (detail < 2 && action());
}
