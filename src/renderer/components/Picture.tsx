import { Center } from '@mantine/core';
import { useState, type CSSProperties } from 'react';
import type { Item, Status } from '../../main/api/contract';
import { pictureUrl, type PictureSize } from '../engine/client';

/** Smoothing would make an enlarged tiny image look blurred, which is a fault that users look for. */
const CRISP_UP_TO = 64;

interface Props {
  status: Status;
  image: Item;
  size: PictureSize;
  style?: CSSProperties;
}

export function Picture({ status, image, size, style }: Props) {
  // The cache still has the thumbnail of a file that is unplugged or gone.
  const [unreadable, setUnreadable] = useState<string>();
  if (!status.hasImages) {
    return (
      <Center
        h="100%"
        p="xs"
        fz="xs"
        ta="center"
        bg="var(--mantine-color-default-hover)"
        style={{ ...style, display: 'flex', overflow: 'hidden', overflowWrap: 'anywhere' }}
      >
        {image.path}
      </Center>
    );
  }
  const imageRendering = Math.max(image.width, image.height) <= CRISP_UP_TO ? 'pixelated' : undefined;
  // The key keeps the last image from standing in for this one while it loads.
  return (
    <img
      key={image.hash}
      src={pictureUrl(status, image, unreadable === image.hash ? 'thumbnail' : size)}
      onError={() => setUnreadable(image.hash)}
      alt=""
      draggable={false}
      decoding="async"
      style={{ display: 'block', imageRendering, ...style }}
    />
  );
}
