import { Menu, X } from 'lucide-react';
import { useState } from 'react';
import { Link, NavLink } from 'react-router';
import { useMe } from '../api/index.js';
import { Button } from '../ui/index.js';
import mark from './mark.svg';
import { sectionsFor } from './sections.js';

/** On a phone it is a bar, whose button opens the rest. */
export function Sidebar() {
  const [isOpen, setOpen] = useState(false);
  return (
    <header className="sidebar" data-open={isOpen}>
      <div className="sidebar-top">
        <Link to="/" className="brand">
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
        <nav aria-label="Sections">
          {sectionsFor(useMe()).map(({ path, title, icon: Icon }) => (
            <NavLink key={path} to={path} end={path === '/'} onClick={() => setOpen(false)}>
              <Icon /> {title}
            </NavLink>
          ))}
          <a href="/queues">Bull Board</a>
        </nav>
      </div>
    </header>
  );
}
