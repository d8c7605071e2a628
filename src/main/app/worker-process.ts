// The entry of the process that runs the heavy steps of every feature.
import * as siglip from '../features/siglip/routines';
import * as sources from '../sources/routines';
import type { Routine } from '../worker/routine';
import { serveRoutines } from '../worker/serve';
import * as bursts from './bursts/routines';
import * as draft from './draft/routines';
import * as health from './health/routines';
import * as ingest from './ingest/routines';
import * as labels from './labels/routines';
import * as machine from './machine/routines';
import * as receive from './receive/routines';
import * as rehearse from './rehearse/routines';
import * as results from './results/routines';
import * as search from './search/routines';
import * as send from './send/routines';

const features: Record<string, Routine>[] = [
  bursts,
  draft,
  health,
  ingest,
  labels,
  machine,
  receive,
  rehearse,
  results,
  search,
  send,
  siglip,
  sources,
];
serveRoutines(features.flatMap((routines) => Object.values(routines)));
