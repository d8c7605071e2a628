import { TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { SIGLIP, SIGLIP_TOKENIZER } from '../../main/api/contract';
import { SmallButton } from '../components/buttons';
import { Strip } from '../components/Card';
import { SmallPrint } from '../components/text';
import { queries, api } from '../engine/client';
import type { Explorer } from '../explorer/use-explorer';
import { ModelDialog } from '../machine/ModelDialog';
import { useRemedy } from '../messages/remedies';
import { Activity } from '../shell/Activity';
import { useSearch } from './use-search';

/** It stays mounted while it is `hidden`, so that a search goes on behind another view. */
export function SearchBar({ explorer, hidden }: { explorer: Explorer; hidden: boolean }) {
  const { data: model } = useQuery(queries.searchModel.queryOptions());
  const [words, setWords] = useState('');
  const [isAsking, setAsking] = useState(false);
  const search = useSearch(explorer);
  useRemedy('setUpSearch', () => setAsking(true));

  function submit(): void {
    if (!words.trim()) return;
    if (model?.installed) search.start(words.trim());
    else setAsking(true);
  }

  return (
    <Strip line="borderBottom" role="search" display={hidden ? 'none' : undefined}>
      <TextInput
        type="search"
        size="xs"
        flex="1 1 200px"
        aria-label="Search by words"
        placeholder="Search by words, such as “a fox at night”"
        leftSection={<IconSearch size={14} />}
        value={words}
        onChange={({ target }) => setWords(target.value)}
        onKeyDown={({ key }) => key === 'Enter' && submit()}
      />
      {search.isShown && <SmallButton onClick={() => explorer.selectAll()}>Select these</SmallButton>}
      {search.findMore && <SmallButton onClick={search.findMore}>Find more</SmallButton>}
      <Activity name="Search" runner={search.runner} />
      {search.notice && (
        <SmallPrint role="note" w="100%">
          {search.notice}
        </SmallPrint>
      )}
      {isAsking && model && (
        <ModelDialog
          title="search by words"
          model={model}
          files={[SIGLIP.file, SIGLIP_TOKENIZER.file]}
          setUp={api.setUpSearch}
          onClose={() => setAsking(false)}
          onReady={() => words.trim() && search.start(words.trim())}
        />
      )}
    </Strip>
  );
}
