import { Box, Center, Text, type BoxProps } from '@mantine/core';
import { useState } from 'react';
import type { Annotation, Box as Region, Item } from '../../main/api/contract';
import { PictureLayer, renderingOf } from '../editors/PictureLayer';
import { pictureUrl, type PictureSize } from '../engine/client';
import { useWorkbench } from '../workbench/workbench';

interface Props {
  image: Item;
  size?: PictureSize;
  fit?: 'contain' | 'cover';
  /** People's label is drawn, or else the predicted one, dashed. */
  annotation?: Partial<Annotation>;
  /** The part that earned the image its place. */
  region?: Region;
}

/** Fills a parent that is positioned. */
export function Picture({ image, size = 'thumbnail', fit = 'contain', annotation, region }: Props) {
  const {
    status,
    classes,
    task: { Overlay },
  } = useWorkbench();
  // The cache still has the thumbnail of a file that is unplugged or gone.
  const [unreadable, setUnreadable] = useState<string>();
  if (!status.hasImages) {
    return (
      <Center h="100%" p="xs" ta="center" bg="var(--mantine-color-default-hover)">
        <Text size="xs">{image.path}</Text>
      </Center>
    );
  }
  const label = annotation?.label ?? annotation?.predicted;
  const drawing = Overlay && label && <Overlay label={label} classes={classes} />;
  return (
    <>
      {/* The key keeps the last image from standing in for this one while it loads. */}
      <img
        key={image.hash}
        src={pictureUrl(status, image, unreadable === image.hash ? 'thumbnail' : size)}
        onError={() => setUnreadable(image.hash)}
        alt=""
        draggable={false}
        decoding="async"
        style={{
          position: 'absolute',
          inset: 0,
          width: '100%',
          height: '100%',
          objectFit: fit,
          imageRendering: renderingOf(image),
          filter: 'var(--look, none)',
        }}
      />
      {(drawing || region) && (
        <PictureLayer image={image}>
          <g strokeDasharray={annotation?.label ? undefined : '4 3'}>{drawing}</g>
          {region && <rect {...region} stroke="#fff" strokeDasharray="2 4" strokeLinecap="round" />}
        </PictureLayer>
      )}
    </>
  );
}

interface TileProps extends Partial<Props>, BoxProps {
  /** Its width over its height. */
  ratio?: number;
}

/** A picture with rounded corners, which holds its place while it loads. */
export function Tile({ image, size, fit = 'cover', annotation, region, ratio = 1, ...box }: TileProps) {
  return (
    <Box
      pos="relative"
      bg="var(--line)"
      bdrs="sm"
      {...box}
      style={[{ overflow: 'hidden', aspectRatio: ratio }, box.style]}
    >
      {image && <Picture {...{ image, size, fit, annotation, region }} />}
    </Box>
  );
}
