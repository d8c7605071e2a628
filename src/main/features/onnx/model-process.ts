// The entry of the process that runs an ONNX model for a ModelRunner.
import { serveRoutines } from '../../worker/serve';
import { describing } from './routines';

serveRoutines([describing]);
