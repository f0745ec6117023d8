import { Pool } from 'undici';

/** A function that posts JSON to one origin, over kept connections. */
export function poster(origin, commonHeaders = {}) {
  const pool = new Pool(origin, { connections: 64 });
  return async (path, value, ownHeaders) => {
    const headers = {
      'content-type': 'application/json',
      accept: 'application/json',
      ...commonHeaders,
      ...ownHeaders,
    };
    const { statusCode, body } = await pool.request({
      method: 'POST',
      path,
      headers,
      body: JSON.stringify(value),
    });
    if (statusCode >= 300) throw new Error(`${path} answered ${statusCode}: ${await body.text()}`);
    return body.json();
  };
}
