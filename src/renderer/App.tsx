import { ProjectScreen } from './project/ProjectScreen';
import { StartScreen } from './start/StartScreen';
import { usePlace } from './use-place';

export function App() {
  const { project } = usePlace();
  return project ? <ProjectScreen key={project} project={project} /> : <StartScreen />;
}
