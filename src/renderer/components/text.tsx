import { Text, Title, type TextProps, type TitleProps } from '@mantine/core';
import type { ComponentProps } from 'react';

type Props = TextProps & Omit<ComponentProps<'p'>, keyof TextProps>;

/** The sentence that a screen leads with: its answer. */
export function Lead(text: Props) {
  return <Text data-lead fz="md" fw={500} lh={1.35} {...text} />;
}

/** Of a card or a panel. */
export function PanelTitle(title: TitleProps) {
  return <Title order={2} size="h5" {...title} />;
}

/** What explains a control or a figure. */
export function Hint(text: Props) {
  return <Text size="sm" c="dimmed" {...text} />;
}

export function SmallPrint(text: Props) {
  return <Text size="xs" c="dimmed" {...text} />;
}
