import {
  Bot,
  CalendarClock,
  CircleDollarSign,
  Gauge,
  Inbox,
  KeyRound,
  ListTree,
  type LucideIcon,
  MessagesSquare,
  Radio,
  ScrollText,
  Server,
  StickyNote,
} from 'lucide-react';
import { can, type Me, type Scope } from '../api/index.js';

export interface Section {
  group: string;
  title: string;
  path: string;
  icon: LucideIcon;
  scope: Scope;
}

const SECTIONS: Section[] = [
  { group: '', title: 'Overview', path: '/', icon: Gauge, scope: 'read' },
  { group: '', title: 'Tasks', path: '/tasks', icon: ListTree, scope: 'read' },
  { group: '', title: 'Approvals', path: '/approvals', icon: Inbox, scope: 'read' },
  { group: '', title: 'Schedules', path: '/schedules', icon: CalendarClock, scope: 'read' },
  { group: 'Fleet', title: 'Agents', path: '/agents', icon: Bot, scope: 'read' },
  { group: 'Fleet', title: 'Workers', path: '/workers', icon: Server, scope: 'read' },
  { group: 'Talk', title: 'Rooms', path: '/rooms', icon: MessagesSquare, scope: 'read' },
  { group: 'Talk', title: 'Channels', path: '/channels', icon: Radio, scope: 'read' },
  { group: 'Talk', title: 'Board', path: '/board', icon: StickyNote, scope: 'read' },
  { group: 'Manage', title: 'Usage', path: '/usage', icon: CircleDollarSign, scope: 'read' },
  { group: 'Manage', title: 'Keys', path: '/keys', icon: KeyRound, scope: 'admin' },
  { group: 'Manage', title: 'Audit log', path: '/audit', icon: ScrollText, scope: 'admin' },
];

export const sectionsFor = (me: Me): Section[] => SECTIONS.filter(({ scope }) => can(me, scope));
