import { LogOut, Monitor, Moon, Sun } from 'lucide-react';
import { useState } from 'react';
import { token, useMe } from '../api/index.js';
import { Button } from '../ui/index.js';
import { applyTheme, storedTheme } from './theme.js';

const THEME_LOOKS = {
  system: { icon: Monitor, next: 'light' },
  light: { icon: Sun, next: 'dark' },
  dark: { icon: Moon, next: 'system' },
} as const;

function ThemeButton() {
  const [theme, setTheme] = useState(storedTheme);
  const { icon, next } = THEME_LOOKS[theme];
  function change() {
    applyTheme(next);
    setTheme(next);
  }
  return (
    <Button look="quiet" icon={icon} aria-label={`Theme: ${theme}. Change to ${next}`} onClick={change} />
  );
}

export function Account() {
  const { name, scopes } = useMe();
  return (
    <div className="sidebar-account">
      <div>
        <strong className="truncate small" title={name}>
          {name}
        </strong>
        <span className="muted small truncate" title={scopes.join(', ')}>
          {scopes.length === 1 ? 'Scope' : 'Scopes'}: {scopes.join(', ')}
        </span>
      </div>
      <ThemeButton />
      {token === undefined && (
        <form method="post" action="/sign-out">
          <Button type="submit" look="quiet" icon={LogOut} aria-label="Sign out" />
        </form>
      )}
    </div>
  );
}
