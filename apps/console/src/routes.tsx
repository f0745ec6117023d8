import type { ComponentType } from 'react';
import type { RouteObject } from 'react-router';
import { meQuery, queries } from './api/index.js';
import { ErrorPage, NotFound } from './shell/error-pages.js';
import { Shell } from './shell/shell.js';
import { Loading } from './ui/index.js';

/** A page's script is fetched when it is first opened. */
function page(path: string, load: () => Promise<{ default: ComponentType }>): RouteObject {
  async function lazy() {
    try {
      return { Component: (await load()).default };
    } catch (error) {
      // If the supervisor is away, this throws the error that says so.
      await queries.query(meQuery);
      throw error;
    }
  }
  return { path, lazy };
}

const pages = [
  page('/', () => import('./pages/overview/overview-page.js')),
  page('/tasks', () => import('./pages/tasks/tasks-page.js')),
  page('/tasks/:id', () => import('./pages/task/task-page.js')),
  page('/agents', () => import('./pages/agents/agents-page.js')),
  page('/agents/:name/:tab?', () => import('./pages/agents/agent-page.js')),
  page('/knowledge', () => import('./pages/agents/knowledge-page.js')),
  page('/workers', () => import('./pages/workers/workers-page.js')),
  page('/approvals', () => import('./pages/approvals/approvals-page.js')),
  page('/schedules', () => import('./pages/schedules/schedules-page.js')),
  page('/rooms', () => import('./pages/rooms/rooms-page.js')),
  page('/rooms/:name', () => import('./pages/chat/chat-page.js')),
  page('/channels', () => import('./pages/channels/channels-page.js')),
  page('/channels/:name', () => import('./pages/channels/channel-page.js')),
  page('/board', () => import('./pages/board/board-page.js')),
  page('/usage', () => import('./pages/usage/usage-page.js')),
  page('/keys', () => import('./pages/keys/keys-page.js')),
  page('/audit', () => import('./pages/audit/audit-page.js')),
  { path: '*', Component: NotFound },
];

export const routes: RouteObject[] = [
  {
    Component: Shell,
    ErrorBoundary: ErrorPage,
    children: [{ ErrorBoundary: ErrorPage, HydrateFallback: Loading, children: pages }],
  },
];
