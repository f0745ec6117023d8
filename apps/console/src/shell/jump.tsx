import './jump.css';
import { useQuery } from '@tanstack/react-query';
import { Bot, ListTree, Search } from 'lucide-react';
import { type KeyboardEvent, useEffect, useId, useState } from 'react';
import { useNavigate } from 'react-router';
import { agentsQuery } from '../api/index.js';
import { Button, Dialog, hasWords } from '../ui/index.js';
import type { Section } from './sections.js';

const TASK_ID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
const MAX_DESTINATIONS = 12;
const MOVES: Partial<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

function useDestinations(sections: Section[], typed: string): Section[] {
  const agents = useQuery({ ...agentsQuery, enabled: sections.some(({ path }) => path === '/agents') });
  const id = TASK_ID.exec(typed)?.[0];
  if (id) return [{ group: 'Task', title: id, path: `/tasks/${id.toLowerCase()}`, icon: ListTree }];
  const destinations = [
    ...sections.map((section) => ({ ...section, group: 'Page' })),
    ...(agents.data ?? []).map(({ name }) => ({
      group: 'Agent',
      title: name,
      path: `/agents/${name}`,
      icon: Bot,
    })),
  ];
  return destinations.filter(({ title }) => hasWords(typed, [title])).slice(0, MAX_DESTINATIONS);
}

function Jump({ sections, onChoose }: { sections: Section[]; onChoose: (path: string) => void }) {
  const id = useId();
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState(0);
  const destinations = useDestinations(sections, typed);
  const destination = destinations[chosen];

  function onKeyDown(event: KeyboardEvent) {
    const move = MOVES[event.key];
    if (!destination || (!move && event.key !== 'Enter')) return;
    event.preventDefault();
    if (move) setChosen((chosen + move + destinations.length) % destinations.length);
    else onChoose(destination.path);
  }
  return (
    <div className="jump">
      <input
        role="combobox"
        aria-label="A page, an agent or a task’s id"
        placeholder="A page, an agent or a task’s id"
        aria-expanded={destinations.length > 0}
        aria-controls={id}
        aria-activedescendant={destination && `${id}-${chosen}`}
        value={typed}
        onKeyDown={onKeyDown}
        onChange={(event) => {
          setTyped(event.target.value);
          setChosen(0);
        }}
      />
      <ul id={id} role="listbox" aria-label="Places" hidden={destinations.length === 0}>
        {destinations.map(({ path, title, group, icon: Icon }, index) => (
          <li
            key={path}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === chosen}
            onPointerMove={() => setChosen(index)}
            onClick={() => onChoose(path)}
          >
            <Icon /> <span className="truncate">{title}</span> <span className="muted small">{group}</span>
          </li>
        ))}
      </ul>
      {destinations.length === 0 && <p className="muted">Nothing has that name.</p>}
    </div>
  );
}

/** Goes anywhere by name. Ctrl+K or ⌘K opens it too. */
export function JumpButton({ sections, onJump }: { sections: Section[]; onJump: () => void }) {
  const [isOpen, setOpen] = useState(false);
  const navigate = useNavigate();
  useEffect(() => {
    function openOnShortcut(event: globalThis.KeyboardEvent) {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen(true);
    }
    addEventListener('keydown', openOnShortcut);
    return () => removeEventListener('keydown', openOnShortcut);
  }, []);

  function jump(path: string) {
    setOpen(false);
    onJump();
    void navigate(path);
  }
  return (
    <>
      <Button icon={Search} aria-label="Go to…" title="Go to… (Ctrl+K or ⌘K)" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Go to" onClose={() => setOpen(false)}>
          <Jump sections={sections} onChoose={jump} />
        </Dialog>
      )}
    </>
  );
}
