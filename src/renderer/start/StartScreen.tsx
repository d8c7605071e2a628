import { Box, Group, NavLink, Paper, Stack, Text, Title } from '@mantine/core';
import { IconFolderOpen, IconPlus, IconShirt } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { SmallPrint } from '../components/text';
import { api, queries } from '../engine/client';
import { JobButton } from '../engine/JobButton';
import { run } from '../engine/jobs';
import { dateAndTime } from '../format';
import icon from '../icon.svg';
import { Shell } from '../shell/Shell';
import { goTo } from '../use-place';
import { createProject, openProject } from './opening';

export function StartScreen() {
  async function openSample(): Promise<void> {
    const status = await run('Opening the sample', (call) => api.openSample(undefined, call));
    if (status) goTo({ project: status.project });
  }

  return (
    <Shell>
      <Box bg="var(--canvas)" p="xl" style={{ display: 'grid', overflowY: 'auto' }}>
        <Stack w={560} m="auto" gap="xl" pb={48}>
          <Stack gap="xs">
            <Group gap="sm">
              <img src={icon} alt="" width={40} height={40} />
              <Title>labelpick</Title>
            </Group>
            <Text c="dimmed" size="lg">
              Choose which images to pay to have labeled. Your images stay on this machine, and are never
              changed.
            </Text>
          </Stack>
          <Group gap="sm" grow>
            <JobButton size="sm" variant="filled" icon={IconPlus} onClick={createProject}>
              New project
            </JobButton>
            <JobButton size="sm" icon={IconFolderOpen} onClick={openProject}>
              Open a project
            </JobButton>
            <JobButton size="sm" icon={IconShirt} onClick={() => void openSample()}>
              Try the sample
            </JobButton>
          </Group>
          <RecentProjects />
        </Stack>
      </Box>
    </Shell>
  );
}

function RecentProjects() {
  const { data: recent = [] } = useQuery(queries.recentProjects.queryOptions());
  if (recent.length === 0) return null;
  return (
    <Stack component="nav" aria-label="Recent projects" gap="xs">
      <Title order={2} size="sm" c="dimmed">
        Recent
      </Title>
      <Paper withBorder style={{ overflow: 'hidden' }}>
        {recent.map(({ project, name, openedAt }) => (
          <NavLink
            key={project}
            component="button"
            label={name}
            description={project}
            noWrap
            rightSection={<SmallPrint textWrap="nowrap">{dateAndTime(openedAt)}</SmallPrint>}
            onClick={() => goTo({ project })}
          />
        ))}
      </Paper>
    </Stack>
  );
}
