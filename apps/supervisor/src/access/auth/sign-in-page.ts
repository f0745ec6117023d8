const NOTICES = {
  none: '',
  wrongKey: '<p role="alert">That key is not known here.</p>',
  expiredLink: '<p role="alert">That link has expired. Enter a key.</p>',
};

/** The console's colours. */
const STYLE = `
  body { display: grid; place-items: center; min-height: 90dvh; margin: 0; font: 16px/1.5 system-ui, sans-serif;
    background: light-dark(#f7f7f9, #0e0f13); color: light-dark(#191a21, #ebecf1) }
  form { display: grid; gap: 10px; box-sizing: border-box; width: min(400px, 92vw); padding: 28px; border-radius: 12px;
    border: 1px solid light-dark(#e3e4ea, #282a34); background: light-dark(#fff, #16171d) }
  h1 { margin: 0 0 8px; font-size: 21px; letter-spacing: -.02em }
  label { margin-bottom: -6px; font-size: 14px; font-weight: 550 }
  input, button { padding: 8px 10px; border: 1px solid light-dark(#c9cbd5, #3d404e); border-radius: 6px;
    background: none; font: inherit }
  button { border-color: transparent; background: #5b4be0; color: #fff; font-weight: 550; cursor: pointer }
  :focus-visible { outline: 2px solid light-dark(#5140d6, #a99fff); outline-offset: 1px }
  p { margin: 4px 0 0; font-size: 13px; color: light-dark(#5c6070, #9ca0b1) }
  [role=alert] { margin: 0; font-size: 14px; color: light-dark(#ba2431, #ff8b92) }`;

/** Nothing from the request is written into the page. The form posts to its own address, which keeps `next`. */
export function signInPage(notice: keyof typeof NOTICES): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Sign in · God Mode</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<main>
  <form method="post">
    <h1>Sign in to God Mode</h1>
    ${NOTICES[notice]}
    <label for="key">API key</label>
    <input id="key" name="key" type="password" autocomplete="current-password" required autofocus>
    <button>Sign in</button>
    <p>The first key is <code>GODMODE_ADMIN_KEY</code>. Or open the link that <code>godmode dev</code> prints.</p>
  </form>
</main>
</html>`;
}
