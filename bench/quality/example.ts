import type { Pixels } from '../../src/main/images/pixels';

/** An image, or a row of a table. */
export type Example = { id: string; label: number } & ({ pixels(): Promise<Pixels> } | { row: number[] });
