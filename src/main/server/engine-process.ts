// The entry of the engine that the desktop app starts. It tells its parent its address, and ends with it.
import { Labelpick } from '../api/labelpick';
import { startServer } from './http-server';
import { closeInheritedSockets } from './inherited-sockets';

closeInheritedSockets();
const labelpick = new Labelpick();
const server = await startServer(labelpick);
process.on('disconnect', () => {
  server.close();
  labelpick.shutDown();
});
process.on('SIGINT', () => {});
process.send?.(server.address);
