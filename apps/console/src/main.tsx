import '@fontsource-variable/inter/wght.css';
import './ui/tokens.css';
import './ui/base.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { basename } from './api/client.js';
import { queries } from './api/queries.js';
import { routes } from './routes.js';
import { applyTheme, storedTheme } from './shell/theme.js';

applyTheme(storedTheme());
const router = createBrowserRouter(routes, { basename });

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queries}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
