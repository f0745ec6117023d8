import { Inbox } from 'lucide-react';
import { client, useCan, usePages } from '../../api/index.js';
import { Card, Code, Empty, Loaded, More, Notice, Page } from '../../ui/index.js';
import { ApprovalCard } from './approval-card.js';

const ASKING = `const { approved, data } = await ctx.approve('refund', {
  summary: 'Refund order 1042?',
  data: { amount: 80 },
});`;

export default function ApprovalsPage() {
  const approvals = usePages(['approvals', 'inbox'], (page) => client.approvals({ ...page, limit: 20 }));
  const mayApprove = useCan('approve');
  const empty = (
    <Card>
      <Empty icon={Inbox} title="Nothing is waiting for a decision">
        <p>When an agent asks like this, its task waits here and holds no slot.</p>
        <Code label="an example" text={ASKING} />
      </Empty>
    </Card>
  );
  return (
    <Page
      title="Approvals"
      width="narrow"
      description="What agents are waiting for a person to decide, oldest first."
    >
      {!mayApprove && <Notice>Your key can read these. Deciding needs the scope “approve”.</Notice>}
      <Loaded query={approvals} empty={empty}>
        {(approvals) => approvals.map((approval) => <ApprovalCard key={approval.id} approval={approval} />)}
      </Loaded>
      <More query={approvals} />
    </Page>
  );
}
