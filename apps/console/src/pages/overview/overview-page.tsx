import { Page } from '../../ui/index.js';

export default function OverviewPage() {
  return <Page title="Overview" />;
}
