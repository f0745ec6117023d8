import { SHARED_KNOWLEDGE } from '#protocol/memory-limits';
import { Page } from '../../ui/index.js';
import { Memories } from './memories.js';

export default function KnowledgePage() {
  return (
    <Page
      title="Shared knowledge"
      back={{ to: '/agents', label: 'Agents' }}
      description="What every agent of this tenant can recall."
    >
      <Memories agent={SHARED_KNOWLEDGE} />
    </Page>
  );
}
