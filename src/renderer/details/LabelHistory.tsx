import { Group, Stack, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { History, HistoryEntry } from '../../main/api/contract';
import { LinkButton, SmallButton } from '../components/buttons';
import { Hint, SmallPrint } from '../components/text';
import { api, describeFailure, queries } from '../engine/client';
import { dateAndTime, lastPart } from '../format';
import { useWorkbench } from '../workbench/workbench';
import { SETTLE_MS } from './settle';

const SHOWN_AT_FIRST = 4;

/** Who said what of an image, and why its label stands. Nothing if nobody has. */
export function LabelHistory({ id }: { id: number }) {
  const { project } = useWorkbench().status;
  const [settled] = useDebouncedValue(id, SETTLE_MS);
  const { data: history, error } = useQuery(
    queries.history.queryOptions({ input: { project, id }, enabled: settled === id, gcTime: 0 }),
  );
  if (error) return <Hint>Its label’s history cannot be read. {describeFailure(error)}</Hint>;
  return history && history.statements.length > 0 && <Statements key={id} history={history} />;
}

function Statements({ history }: { history: History }) {
  const { why, statements } = history;
  const [showsAll, setShowsAll] = useState(false);
  const shown = statements.toReversed().slice(0, showsAll ? undefined : SHOWN_AT_FIRST);
  return (
    <Stack
      role="group"
      aria-label="History of the label"
      gap={8}
      pb="sm"
      style={{ borderBottom: '1px solid var(--line)', overflowWrap: 'anywhere' }}
    >
      <Text size="sm">{why}</Text>
      <Stack component="ul" gap={8} m={0} p={0}>
        {shown.map((entry, place) => (
          <Entry key={place} image={history} entry={entry} />
        ))}
      </Stack>
      {statements.length > SHOWN_AT_FIRST && (
        <LinkButton size="xs" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show only the latest' : `Show ${statements.length - SHOWN_AT_FIRST} earlier`}
        </LinkButton>
      )}
    </Stack>
  );
}

function Entry({ image, entry }: { image: History; entry: HistoryEntry }) {
  const { preview } = useWorkbench();
  const { at, author, origin, batch, label, said, stands, remark, isVote } = entry;
  const circumstances = [
    said !== null && said !== label && `as “${said}”`,
    origin && lastPart(origin),
    batch !== null && `batch ${batch}`,
    at && dateAndTime(at),
  ];
  const vote = author ? `the vote of ${author}` : 'the vendor’s vote';
  const withdraw = (): void =>
    preview.show({
      title: `Withdraw ${vote}`,
      text: `That answer for ${image.path} will no longer count. It stays in the history.`,
      action: 'Withdraw',
      start: (request, call) => api.withdrawVotes({ ...request, ids: [image.id], author }, call),
    });

  return (
    <Group
      component="li"
      align="flex-start"
      wrap="nowrap"
      gap={6}
      pl={8}
      style={{ borderLeft: `3px solid var(${stands ? '--accent' : '--line'})` }}
    >
      <Stack gap={0} flex={1}>
        <Text size="xs">
          <Saying entry={entry} />
        </Text>
        <SmallPrint title={origin ?? undefined}>{circumstances.filter(Boolean).join(' · ')}</SmallPrint>
        {remark && <SmallPrint fs="italic">{remark}</SmallPrint>}
      </Stack>
      {isVote && (
        <SmallButton size="compact-xs" flex="none" aria-label={`Withdraw ${vote}`} onClick={withdraw}>
          Withdraw
        </SmallButton>
      )}
    </Group>
  );
}

function Saying({ entry: { authority, author, origin, kind, label } }: { entry: HistoryEntry }) {
  const who = {
    owner: origin ? 'Your labels' : 'You',
    vendor: author || 'The vendor',
    model: author || 'A model',
  }[authority];
  if (kind === 'label')
    return (
      <>
        {who} said <b>{label}</b>
      </>
    );
  return {
    skip: `${who} could not tell`,
    withdraw: authority === 'vendor' ? `${who}: the vote was withdrawn` : `${who} took the label back`,
    clear: `${who} took the label off`,
  }[kind];
}
