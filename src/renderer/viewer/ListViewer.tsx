import { useState } from 'react';
import { lensOn, useExplorer } from '../explorer/use-explorer';
import { Viewer } from './Viewer';

/** The viewer on some images, where there is no grid behind it. */
export function ListViewer({ title, ids, onClose }: { title: string; ids: number[]; onClose: () => void }) {
  const [lens] = useState(lensOn(title, ids));
  return (
    <Viewer
      explorer={{ ...useExplorer(lens, 0), viewer: 'viewing', setViewer: (next) => next ?? onClose() }}
    />
  );
}
