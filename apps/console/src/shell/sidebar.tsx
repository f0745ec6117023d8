import { useQuery } from '@tanstack/react-query';
import { ArrowUpRight, Layers, Menu, X } from 'lucide-react';
import { Fragment, useState } from 'react';
import { Link, NavLink } from 'react-router';
import { client, isFleetAdmin, POLL_MS, useMe } from '../api/index.js';
import { Badge, Button } from '../ui/index.js';
import { Account } from './account.js';
import { JumpButton } from './jump.js';
import { sectionsFor } from './sections.js';
import { TenantPicker } from './tenant-picker.js';
import mark from './mark.svg';

/** The list brings each approval's data with it, so few are asked for. */
const COUNTED_APPROVALS = 9;

function ApprovalCount() {
  const { data } = useQuery({
    queryKey: ['approvals', 'count'],
    queryFn: () => client.approvals({ limit: COUNTED_APPROVALS }),
    refetchInterval: POLL_MS,
  });
  if (!data?.items.length) return null;
  return (
    <Badge tone="warning">
      {data.items.length}
      {data.next && '+'}
    </Badge>
  );
}

/** On a phone it is a bar, whose button opens the rest. */
export function Sidebar() {
  const me = useMe();
  const sections = sectionsFor(me);
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <header className="sidebar" data-open={isOpen} onKeyDown={({ key }) => key === 'Escape' && close()}>
      <div className="sidebar-top">
        <Link to="/" className="brand" onClick={close}>
          <img src={mark} alt="" /> God Mode
        </Link>
        <Button
          className="sidebar-toggle"
          look="quiet"
          icon={isOpen ? X : Menu}
          aria-label="Menu"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
      <div className="sidebar-body">
        <div className="sidebar-tools">
          <TenantPicker />
          {sections.length > 1 && <JumpButton sections={sections} onJump={close} />}
        </div>
        <nav aria-label="Sections">
          {sections.map(({ group, path, title, icon: Icon }, index) => (
            <Fragment key={path}>
              {group !== sections[index - 1]?.group && <p className="sidebar-group">{group}</p>}
              <NavLink to={path} end={path === '/'} onClick={close}>
                <Icon /> {title} {path === '/approvals' && <ApprovalCount />}
              </NavLink>
            </Fragment>
          ))}
          {isFleetAdmin(me) && (
            <a href="/queues">
              <Layers /> Bull Board <ArrowUpRight className="sidebar-away" />
            </a>
          )}
        </nav>
        <Account />
      </div>
    </header>
  );
}
