// The entry of the process that runs the heavy steps of every feature.
/// <reference types="vite/types/importMeta.d.ts" />
import type { Routine } from '../worker/routine';
import { serveRoutines } from '../worker/serve';

const modules = import.meta.glob<Record<string, Routine>>('../**/routines.ts', {
  eager: true,
});
serveRoutines(Object.values(modules).flatMap((routines) => Object.values(routines)));
