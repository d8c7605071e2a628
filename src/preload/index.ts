import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Desktop, MenuCommand } from '../main/api/contract';

const desktop: Desktop = {
  pick: (request) => ipcRenderer.invoke('pick', request),
  reveal: (path) => ipcRenderer.invoke('reveal', path),
  pathOf: (file) => webUtils.getPathForFile(file),
  showProgress: (share) => void ipcRenderer.invoke('progress', share),
  setColours: (scheme) => void ipcRenderer.invoke('colours', scheme),
  onCommand(listener) {
    const pass = (_: unknown, command: MenuCommand): void => listener(command);
    ipcRenderer.on('command', pass);
    return () => ipcRenderer.off('command', pass);
  },
};

contextBridge.exposeInMainWorld('desktop', desktop);
