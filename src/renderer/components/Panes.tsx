import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './Panes.module.css';

interface Props {
  controls: ReactNode;
  details?: ReactNode;
  /** The two ends of the footer: the state of things, and the step's main action. */
  summary: ReactNode;
  action: ReactNode;
  /** Between them, the work that goes on meanwhile. */
  activities?: ReactNode;
  children: ReactNode;
}

/** A step's layout: controls, images, and the details of one. */
export function Panes({ controls, details, summary, action, activities, children }: Props) {
  return (
    <div className={classes.panes}>
      <section className={classes.side} aria-label="Controls">
        {controls}
      </section>
      <div className={classes.middle}>{children}</div>
      {details && (
        <section className={`${classes.side} ${classes.details}`} aria-label="Details">
          {details}
        </section>
      )}
      <div className={classes.footer}>
        {summary}
        <Group flex={1} justify="flex-end" wrap="nowrap" miw={0}>
          {activities}
        </Group>
        {action}
      </div>
    </div>
  );
}
