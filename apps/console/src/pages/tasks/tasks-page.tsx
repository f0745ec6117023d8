import { Page } from '../../ui/index.js';

export default function TasksPage() {
  return <Page title="Tasks" />;
}
