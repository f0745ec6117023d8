// npm also runs this at each `npx godmode` in a checkout, where a build would take `dist` from under a running `dev`.
import { buildIfStale } from './prepare-checkout.mjs';

buildIfStale();
