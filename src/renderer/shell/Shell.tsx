import { Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { IconButton } from '../components/buttons';
import { desktop } from '../engine/client';
import { DeviceBadge } from '../machine/DeviceBadge';
import { JobBar } from './JobBar';
import classes from './Shell.module.css';

interface Props {
  title?: ReactNode;
  steps?: ReactNode;
  children: ReactNode;
}

/** What every screen has: the header, and below it all, the running job. */
export function Shell({ title, steps, children }: Props) {
  return (
    <div className={classes.shell}>
      <header className={classes.header}>
        <div>{title}</div>
        <div>{steps}</div>
        <Group gap="xs" justify="flex-end" wrap="nowrap">
          <DeviceBadge />
          <SchemeToggle />
        </Group>
      </header>
      <main className={classes.main} tabIndex={-1}>
        {children}
      </main>
      <JobBar />
    </div>
  );
}

function SchemeToggle() {
  const { setColorScheme } = useMantineColorScheme();
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  const label = `Switch to ${other} colours`;
  function toggle(): void {
    setColorScheme(other);
    desktop?.setColours(other);
  }
  return <IconButton icon={other === 'dark' ? IconMoon : IconSun} label={label} onClick={toggle} />;
}
