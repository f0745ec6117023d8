const NOTICES = {
  none: '',
  wrongKey: '<p role="alert">That key is not known here.</p>',
  deadLink: '<p role="alert">That link has expired. Enter a key.</p>',
};

/** Nothing from the request is written into the page. The form posts to its own address, which keeps `next`. */
export function signInPage(notice: keyof typeof NOTICES): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Sign in · God Mode</title>
<style>
  body { font: 16px/1.5 system-ui, sans-serif; display: grid; place-items: center; min-height: 90vh; margin: 0 }
  form { display: grid; gap: .75rem; width: min(24rem, 90vw) }
  h1, p { margin: 0 }
  input, button { font: inherit; padding: .5rem }
  [role=alert] { color: #d33 }
</style>
<form method="post">
  <h1>God Mode</h1>
  ${NOTICES[notice]}
  <label for="key">API key</label>
  <input id="key" name="key" type="password" autocomplete="current-password" required autofocus>
  <button>Sign in</button>
</form>
</html>`;
}
