import { Page } from '../../ui/index.js';

export default function TaskPage() {
  return <Page title="Task" />;
}
