import './shell.css';
import { useQuery } from '@tanstack/react-query';
import { Outlet, ScrollRestoration } from 'react-router';
import { MeContext, meQuery } from '../api/index.js';
import { Loaded, Toasts } from '../ui/index.js';
import { OutageBanner } from './outage-banner.js';
import { Sidebar } from './sidebar.js';

export function Shell() {
  const me = useQuery({ ...meQuery, staleTime: Infinity });
  return (
    <>
      <Loaded query={me}>
        {(me) => (
          <MeContext value={me}>
            <div className="shell">
              <a className="skip-link" href="#main">
                Skip to the content
              </a>
              <Sidebar />
              <main id="main" tabIndex={-1}>
                <Outlet />
              </main>
            </div>
          </MeContext>
        )}
      </Loaded>
      <OutageBanner />
      <Toasts />
      <ScrollRestoration getKey={({ pathname }) => pathname} />
    </>
  );
}
