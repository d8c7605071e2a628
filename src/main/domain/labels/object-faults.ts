// What a model that has not seen a label thinks is wrong with its objects.
import { z } from 'zod';
import { Box } from './box';

export const FAULT_KINDS = ['missingObjects', 'wrongClasses', 'looseObjects'] as const;

export const ObjectFault = z.object({
  kind: z.enum(FAULT_KINDS),
  /** From 0 to 1. */
  sureness: z.number(),
  box: Box,
  /** What the model finds there, and what the label has instead. */
  found: z.string(),
  labeled: z.string().optional(),
});
export type ObjectFault = z.infer<typeof ObjectFault>;

export function describeFault({ kind, found, labeled }: ObjectFault): string {
  if (kind === 'missingObjects') return `A ${found} may be missing.`;
  return kind === 'wrongClasses' ? `A ${labeled} may be a ${found}.` : `A ${found} may be loosely drawn.`;
}
