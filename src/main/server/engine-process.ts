// The entry of the engine that the desktop app starts. It tells its parent its address, and ends with it.
import { Engine } from '../api/engine';
import { openDoor } from './door';
import { closeInheritedSockets } from './inherited-sockets';

closeInheritedSockets();
const engine = new Engine();
const door = await openDoor(engine);
process.on('disconnect', () => {
  door.close();
  // Not process.exit: a cancelled export has its folder still to remove.
  engine.jobs.close();
  process.once('beforeExit', () => engine.close());
});
process.on('SIGINT', () => {});
process.send?.(door.address);
