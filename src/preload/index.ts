import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Desktop } from '../main/api/contract';

const desktop: Desktop = {
  pick: (request) => ipcRenderer.invoke('pick', request),
  reveal: (path) => ipcRenderer.invoke('reveal', path),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('desktop', desktop);
