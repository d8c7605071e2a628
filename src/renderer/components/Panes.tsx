import type { ReactNode } from 'react';
import classes from './Panes.module.css';

interface Props {
  controls: ReactNode;
  details?: ReactNode;
  /** The state of things, and the step's main action. */
  footer: ReactNode;
  children: ReactNode;
}

/** A step's layout: controls, images, and the details of one. */
export function Panes({ controls, details, footer, children }: Props) {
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
      <div className={classes.footer}>{footer}</div>
    </div>
  );
}
