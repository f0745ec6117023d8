import './shell.css';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { Navigate, Outlet, ScrollRestoration, useLocation, useNavigation } from 'react-router';
import { MeContext, meQuery, token, useMe } from '../api/index.js';
import { Loaded, Toasts } from '../ui/index.js';
import { NothingToSee } from './error-pages.js';
import { OutageBanner } from './outage-banner.js';
import { sectionsFor } from './sections.js';
import { Sidebar } from './sidebar.js';

/** A link's key stays in the address wherever its reader goes, so that a reload still works. */
function useKeptToken(): void {
  const { key } = useLocation();
  useEffect(() => {
    if (token === undefined) return;
    const address = new URL(location.href);
    address.searchParams.set('token', token);
    history.replaceState(history.state, '', address);
  }, [key]);
}

function Content() {
  const [home] = sectionsFor(useMe());
  const { pathname, search } = useLocation();
  if (!home) return <NothingToSee />;
  if (pathname === '/' && home.path !== '/') return <Navigate to={{ pathname: home.path, search }} replace />;
  return <Outlet />;
}

function Main() {
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  const shown = useRef(pathname);
  const { state } = useNavigation();
  useEffect(() => {
    // The keyboard goes on in the new page, and not in the sidebar or at a link that is gone.
    const isLost = !main.current?.contains(document.activeElement);
    if (shown.current !== pathname && isLost) main.current?.focus({ preventScroll: true });
    shown.current = pathname;
  }, [pathname]);

  return (
    <main id="main" ref={main} tabIndex={-1} data-navigation={state}>
      <Content />
    </main>
  );
}

export function Shell() {
  useKeptToken();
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
              <Main />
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
